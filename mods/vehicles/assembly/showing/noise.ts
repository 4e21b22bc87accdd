import { ramp, Vec3, world } from "modyard/sdk";
import { Particles, Shown, Sounds } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { RADS_PER_RPM } from "../units";

/** The engine's speed at which its recording plays as it is. */
const RECORDED_RADS: f32 = 2400 * RADS_PER_RPM;
/** In multiples of the tyres' best slip. */
const SQUEAL_FROM: f32 = 1.3;
const SQUEAL_FULL: f32 = 4;
const PUFF_TICKS: u32 = 4;

export function soundEngine(car: Shown, spec: CarSpec): void {
  if (car.isHooting) Sounds.horn.loop(car.entity);
  if (!spec.engine.idles || car.power === 0) return;
  Sounds.engine.loop(car.entity, 0.45 + 0.55 * car.throttle, car.engineRads / RECORDED_RADS);
}

export function showSkid(car: Shown, spec: CarSpec): void {
  const fierceness = ramp(car.skid, SQUEAL_FROM, SQUEAL_FULL) * ramp(car.velocity.length, 1, 6);
  if (fierceness === 0) return;
  Sounds.skid.loop(car.entity, fierceness, 0.9 + 0.2 * fierceness);
  if (spec.leans || fierceness < 0.5 || world.tick() % PUFF_TICKS !== 0) return;
  const side: f32 = world.tick() % (2 * PUFF_TICKS) === 0 ? 1 : -1;
  const tyre = new Vec3(side * spec.halfTrackM, 0.15, spec.rearZ);
  Particles.tyreSmoke.burst(car.position.add(car.rotation.rotate(tyre)));
}
