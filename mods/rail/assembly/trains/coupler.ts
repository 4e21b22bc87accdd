// Off the rails, a coupler is a stiff spring that snaps.
import { physics, Vec3 } from "modyard/sdk";
import { Carriage } from "./carriage";

const HEIGHT_M: f32 = 0.8;
const SNAPS_AT_M: f32 = 1.5;
/** For each kilogram of the lighter car, so that it is stable for any. */
const STIFFNESS_PER_S2: f32 = 40;
const DAMPING_PER_S: f32 = 4;
/** Slower cars are left alone, so that they can sleep. */
const RESTING_MS: f32 = 0.3;

/** `end` is 1 for the one towards the head of the train. */
function couplerOf(car: Carriage, end: i32): Vec3 {
  const z = (-(car.sign * end) as f32) * (car.spec.lengthM / 2);
  return car.row.position.add(car.row.rotation.rotate(new Vec3(0, HEIGHT_M, z)));
}

export function strainCoupler(ahead: Carriage, behind: Carriage, dt: f32): void {
  if (behind.row.hasParted || !ahead.row.isLoose) return;
  if (max(ahead.row.velocity.length, behind.row.velocity.length) < RESTING_MS) return;
  const from = couplerOf(behind, 1);
  const to = couplerOf(ahead, -1);
  if (from.distanceTo(to) > SNAPS_AT_M) {
    behind.row.hasParted = true;
    return;
  }
  const parting = ahead.row.velocity.subtract(behind.row.velocity);
  const pull = to.subtract(from).scale(STIFFNESS_PER_S2).addScaled(parting, DAMPING_PER_S);
  const impulseNs = pull.scale(min(ahead.row.massKg, behind.row.massKg) * dt);
  physics.pushAt(behind.entity, impulseNs, from);
  physics.pushAt(ahead.entity, impulseNs.scale(-1), to);
}
