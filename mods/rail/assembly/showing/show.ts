// What changes from tick to tick: doors, sounds and the driver's dashboard.
import { Action, Controls, present, Quat, ramp, Vec3 } from "modyard/sdk";
import { Shown, Sounds } from "../generated";
import { hasSpec, specOf } from "../trains/car-spec";
import { showDashboard } from "./dashboard";

/** The speed at which the recordings play as they are. */
const RECORDED_MS: f32 = 12;
const RAIL_LENGTH_M: f64 = 18;
const DIPPED = new Vec3(0, -0.08, -1);
const WHITE = new Vec3(1, 0.95, 0.85);

export function show(cars: Shown, dt: f32): void {
  while (cars.next()) {
    if (!hasSpec(cars.entity)) continue;
    if (cars.noseCar.isNone && !cars.isDerailed) shineLamps(cars);
    if (cars.doors > 0) slideDoors(cars);
    if (cars.speedMs !== 0 && !cars.isLoose) soundRunning(cars, dt);
    if (cars.driver.isNone) continue;
    showDashboard(cars);
    if (Controls.of(cars.entity).isDown(Action.Alt)) Sounds.horn.loop(cars.entity);
  }
}

/** For a car whose nose is at an end of its train. They burn by day too. */
function shineLamps(car: Shown): void {
  present.glow(car.entity, car.isBacking ? "tail" : "head");
  if (car.isBacking) return;
  const lamp = new Vec3(0, 1.2, -specOf(car.entity).lengthM / 2);
  const heading = car.rotation.rotate(DIPPED);
  present.follow(car.entity);
  present.beam(car.position.add(car.rotation.rotate(lamp)), heading, WHITE, 6000, 60, 40);
}

function slideDoors(car: Shown): void {
  const spec = specOf(car.entity);
  for (let index = 0; index < spec.doors.length; index++) {
    const door = spec.doors[index];
    if ((door.side & car.doorSides) === 0) continue;
    present.posePart(car.entity, door.name, spec.slides.get(index).scale(car.doors), Quat.IDENTITY);
  }
}

function soundRunning(car: Shown, dt: f32): void {
  const speedMs = abs(car.speedMs);
  const loudness = ramp(speedMs, 0, RECORDED_MS);
  const pitch: f32 = 0.3 + (0.7 * speedMs) / RECORDED_MS;
  Sounds.rumble.loop(car.entity, loudness);
  if (car.effort !== 0)
    Sounds.traction.loop(car.entity, abs(car.effort) * ramp(speedMs, 0, 1), pitch);
  if (car.atM % RAIL_LENGTH_M < speedMs * dt) Sounds.clack.play(car.position, loudness);
}
