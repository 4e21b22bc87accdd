// A boat with no one at the helm lies where it was left, whatever the current, and rises and falls with the tide.
import { limit, physics, Vec3 } from "modyard/sdk";
import { Boats } from "./generated";

/** It closes on its berth and its heading at this rate, without overshooting. */
const PULL_PER_S: f32 = 1.5;
const MOST_PULL_MS2: f32 = 3;
const MOST_SWING_RADS2: f32 = 1;
/** Carried further than this, it drags its mooring along. */
const SCOPE_M: f32 = 2;

export function makeFast(boat: Boats): void {
  boat.berth = boat.position;
  boat.berthHeading = boat.rotation.rotate(Vec3.FORWARD);
}

export function holdBerth(boat: Boats, dt: f32): void {
  // A push would wake it.
  if (boat.velocity.equals(Vec3.ZERO)) return;
  const home = new Vec3(boat.berthX - boat.positionX, 0, boat.berthZ - boat.positionZ);
  if (home.length > SCOPE_M) boat.berth = boat.position.add(home.limit(SCOPE_M));
  const drift = new Vec3(boat.velocityX, 0, boat.velocityZ);
  const pull = home.scale(PULL_PER_S).addScaled(drift, -2).scale(PULL_PER_S);
  physics.push(boat.entity, pull.limit(MOST_PULL_MS2), boat.massKg * dt);

  const offRad = boat.rotation.rotate(Vec3.FORWARD).cross(boat.berthHeading).y;
  const swing = PULL_PER_S * (PULL_PER_S * offRad - 2 * boat.angularVelocityY);
  physics.twist(boat.entity, Vec3.UP.scale(limit(swing, MOST_SWING_RADS2) * boat.inertiaY * dt));
}
