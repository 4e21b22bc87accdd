// What changes seldom, on vehicles of every base: paint, dents, smoke, and a parked car's wheels.
import { Audience, catalogue, Document, Entity, keyvalues, present, Vec3 } from "modyard/sdk";
import { showDents } from "../damage/dents";
import { Battered, Dressed, Particles, Standing, WreckStage } from "../generated";
import { partsOf } from "../specs/parts";
import { specOf } from "../specs/spec-cache";
import { poseWheels } from "./wheel-poses";

const PAINT_SEEN_M: f32 = 300;
const DETAIL_SEEN_M: f32 = 80;
/** A parked car's wheels are all but where its class has them, so this can be near. */
const PARKED_WHEELS_SEEN_M: f32 = 30;
const SOOT = new Vec3(0.02, 0.018, 0.016);

export function dress(vehicles: Dressed, battered: Battered, parked: Standing): void {
  if (vehicles.length === 0) return;
  const audience = new Audience();
  while (vehicles.next()) {
    if (!audience.isWithin(PAINT_SEEN_M, vehicles.position)) continue;
    if (vehicles.stage === WreckStage.Wrecked) present.paint(vehicles.entity, SOOT);
    else paint(vehicles.entity);
    if (vehicles.stage === WreckStage.Sound) continue;
    if (audience.isWithin(DETAIL_SEEN_M, vehicles.position)) smoulder(vehicles);
  }
  while (battered.next()) {
    if (!audience.isWithin(DETAIL_SEEN_M, battered.position)) continue;
    showDents(battered.entity, battered.dentPoints, battered.dentPushes);
  }
  while (parked.next()) {
    if (!audience.isWithin(PARKED_WHEELS_SEEN_M, parked.position)) continue;
    const spec = specOf(parked.entity, parked.fingerprint);
    poseWheels(
      parked.entity,
      spec,
      parked.lostWheels,
      parked.steerRad,
      parked.dropsM,
      parked.turnsRad,
    );
  }
}

function paint(vehicle: Entity): void {
  const hasColour = keyvalues.count(vehicle, "build/paint") === 3;
  const liveryId = keyvalues.text(vehicle, "build/livery");
  const livery: Document | null = liveryId === "" ? null : catalogue.find(liveryId);
  if (hasColour || livery) present.paint(vehicle, hasColour ? colourOf(vehicle) : null, livery);
}

function colourOf(vehicle: Entity): Vec3 {
  const red = keyvalues.number(vehicle, "build/paint", 0);
  const green = keyvalues.number(vehicle, "build/paint", 1);
  return new Vec3(red, green, keyvalues.number(vehicle, "build/paint", 2));
}

/** The engine is taken to be over the foremost joint. */
function smoulder(vehicle: Dressed): void {
  const parts = partsOf(catalogue.classOf(vehicle.entity));
  let frontZ: f32 = 0;
  for (let index = 0; index < parts.length; index++) frontZ = min(frontZ, parts[index].anchor.z);
  const engine = vehicle.position.add(vehicle.rotation.rotate(new Vec3(0, 0.9, 0.7 * frontZ)));
  Particles.smoke.burst(engine);
  if (vehicle.stage !== WreckStage.Burning) return;
  Particles.flame.burst(engine);
  present.follow(vehicle.entity);
  present.light(engine, new Vec3(1, 0.4, 0.08), 40, 10);
}
