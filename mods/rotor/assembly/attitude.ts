// The keys ask for a tilt and a rate of turn. Left alone, it leans against its drift until it hovers.
import { Action, Controls, limit, physics, Vec3 } from "modyard/sdk";
import { Aircraft } from "./generated";
import { headingOf } from "./lift";
import { RotorSpec } from "./rotor-spec";

const SLIDE = Action.Sprint;
/** The share of full tilt with which it opposes each m/s of drift, and the most that it uses. */
const LEAN_PER_MS: f32 = 0.2;
const MAX_LEAN: f32 = 0.8;
/** How quickly it closes on a tilt, and on a rate of turn. */
const TILT_PER_S: f32 = 4;
const SPIN_PER_S: f32 = 12;
/** It turns half as fast at this speed, so that a turn is an arc and not a skid. */
const HALF_YAW_MS: f32 = 20;
const NO_TAIL_RADS: f32 = -3;

export function steer(
  craft: Aircraft,
  spec: RotorSpec,
  pilot: Controls,
  hasNoTail: bool,
  dt: f32,
): void {
  const ahead = headingOf(craft);
  const right = ahead.cross(Vec3.UP);
  const aheadMs = craft.velocity.dot(ahead);
  const isSliding = pilot.isDown(SLIDE);
  const leanAhead = askedOrAgainst(pilot.forward, aheadMs);
  const leanRight = askedOrAgainst(isSliding ? pilot.right : 0, craft.velocity.dot(right));
  const lean = ahead.scale(leanAhead).addScaled(right, leanRight).limit(1);
  const wantedMast = Vec3.UP.addScaled(lean, Mathf.tan(spec.tiltRad)).normalised();

  const turn: f32 = isSliding ? 0 : -pilot.right;
  const askedRads = (turn * spec.yawRads) / (1 + abs(aheadMs) / HALF_YAW_MS);
  const tilting = craft.rotation.rotate(Vec3.UP).cross(wantedMast).scale(TILT_PER_S);
  const wanted = tilting.addScaled(Vec3.UP, hasNoTail ? NO_TAIL_RADS : askedRads);
  turnBy(craft, wanted.subtract(craft.angularVelocity).scale(craft.spin * SPIN_PER_S * dt));
}

function askedOrAgainst(asked: f32, driftMs: f32): f32 {
  return asked !== 0 ? asked : limit(-driftMs * LEAN_PER_MS, MAX_LEAN);
}

/** `change` is of its angular velocity. Its inertia is about its own axes. */
function turnBy(craft: Aircraft, change: Vec3): void {
  const own = craft.rotation.inverse().rotate(change);
  const impulseNms = new Vec3(
    own.x * craft.inertiaX,
    own.y * craft.inertiaY,
    own.z * craft.inertiaZ,
  );
  physics.twist(craft.entity, craft.rotation.rotate(impulseNms));
}
