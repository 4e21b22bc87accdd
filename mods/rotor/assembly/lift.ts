// The forces: lift along the mast, so that tilting moves it, and the air's drag.
import { clamp, limit, physics, Vec3 } from "modyard/sdk";
import { Aircraft } from "./generated";
import { GRAVITY_MS2, RotorSpec } from "./rotor-spec";

/** How quickly it takes up a rate of climb. */
const RESPONSE_PER_S: f32 = 2.5;
const MAX_CHANGE_MS2: f32 = 7;
/** A push acts at once, and gravity over the step, so it rises by this share of a step's fall. */
const BOUNCE: f32 = 0.375;
/** The fin and the cabin's side stop it skidding, which carries it round a turn. */
const SIDE_DRAG_PER_S: f32 = 0.6;
/** The cosine of the tilt past which the rotor no longer holds it up. */
const ON_ITS_SIDE: f32 = 0.2;

export function lift(craft: Aircraft, spec: RotorSpec, climbMs: f32, dt: f32): void {
  const mast = craft.rotation.rotate(Vec3.UP);
  if (mast.y < ON_ITS_SIDE || spec.liftN === 0) return;
  const risingMs = craft.velocityY + BOUNCE * GRAVITY_MS2 * dt;
  const changeMs2 = limit((climbMs - risingMs) * RESPONSE_PER_S, MAX_CHANGE_MS2);
  const neededN = (craft.massKg * (GRAVITY_MS2 + changeMs2)) / mast.y;
  craft.load = clamp(neededN / spec.liftN, 0, craft.spin * craft.spin);
  physics.push(craft.entity, mast, craft.load * spec.liftN * dt);
}

/** At `topMs` it equals the push that full tilt gives. */
export function drag(craft: Aircraft, spec: RotorSpec, dt: f32): void {
  const level = new Vec3(craft.velocityX, 0, craft.velocityZ);
  const fullTiltMs2 = GRAVITY_MS2 * Mathf.tan(spec.tiltRad);
  const perS = min((fullTiltMs2 * level.length) / (spec.topMs * spec.topMs), 1 / dt);
  const right = headingOf(craft).cross(Vec3.UP);
  const slowing = level.scale(perS).addScaled(right, level.dot(right) * SIDE_DRAG_PER_S);
  physics.push(craft.entity, slowing, -craft.massKg * dt);
}

/** The way that its nose points, on the level. */
export function headingOf(craft: Aircraft): Vec3 {
  const nose = craft.rotation.rotate(Vec3.FORWARD);
  return new Vec3(nose.x, 0, nose.z).normalised();
}
