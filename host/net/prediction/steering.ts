// Moves a stand-in's bodies as the server's have moved.
import type { Part } from "../../../kernel/physics/bodies/part.ts";
import { ANGULAR_VELOCITY, GRAVITY, VELOCITY } from "../../../kernel/physics/engine/engine.ts";
import type { Physics } from "../../../kernel/physics/physics.ts";
import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import {
  add,
  lengthOf,
  limit,
  type Pose,
  rotate,
  scale,
  subtract,
  type Vec3,
} from "../../../kernel/space/pose.ts";
import { turnBetween } from "./turns.ts";

/** A sleeper that has strayed less than this is left, since moving it would wake its neighbours. */
const STRAY_M = 0.005;
const STRAY_RAD = 0.005;
/** Faster than this between two ticks, it has been teleported. */
const MAX_STEERED_MS = 150;
/** About what tyres can do. */
const GRIP_MS2 = 7;

/** In radians about each axis, for a small turn. */
function spinBetween(from: Pose, to: Pose): Vec3 {
  const [x, y, z, w] = turnBetween(from.rotation, to.rotation);
  return scale([x, y, z], w < 0 ? -2 : 2);
}

function velocityBetween({ plan }: Part, from: Pose, to: Pose): Vec3 {
  const centreIn = ({ position, rotation }: Pose): Vec3 =>
    add(position, rotate(rotation, plan.centre));
  const velocity = scale(subtract(centreIn(to), centreIn(from)), TICKS_PER_SECOND);
  return lengthOf(velocity) > MAX_STEERED_MS ? [0, 0, 0] : velocity;
}

function setVelocities({ scene }: Physics, part: Part, velocity: Vec3, spin: Vec3): void {
  part.lanes.set(velocity, VELOCITY);
  part.lanes.set(spin, ANGULAR_VELOCITY);
  scene.engine.setVelocities(part.body, part.lanes);
}

export function place({ scene }: Physics, part: Part, pose: Pose): void {
  part.pose = pose;
  scene.engine.setPose(part.body, pose);
}

/** The next step takes it from one pose to the other, unless it can yield and something is in the way. */
export function steer(physics: Physics, part: Part, from: Pose, to: Pose): void {
  const velocity = velocityBetween(part, from, to);
  place(physics, part, lengthOf(velocity) > 0 && part.kind !== "static" ? from : to);
  if (part.kind === "kinematic") physics.scene.engine.drive(part.body, to);
  if (!part.isDynamic) return;
  setVelocities(physics, part, velocity, scale(spinBetween(from, to), TICKS_PER_SECOND));
}

/** It costs nothing more until something wakes it. */
export function settle(physics: Physics, part: Part, pose: Pose): void {
  const now = part.pose;
  const strayM = lengthOf(subtract(now.position, pose.position));
  if (strayM > STRAY_M || lengthOf(spinBetween(now, pose)) > STRAY_RAD) place(physics, part, pose);
  part.stop();
  if (part.kind !== "static") physics.scene.engine.sleep(part.body);
}

/**
 * For a vehicle or a float that has been struck. Its mod does not run for it here, so this stands in
 * for its wheels or hull: it keeps its height and its tilt, and slides until it has its old speed again.
 */
export function holdUp(physics: Physics, part: Part, from: Pose, to: Pose): void {
  const wanted = velocityBetween(part, from, to);
  const [x, , z] = part.velocity;
  const grip = limit([wanted[0] - x, 0, wanted[2] - z], GRIP_MS2 / TICKS_PER_SECOND);
  const climbMs = wanted[1] - GRAVITY[1] / TICKS_PER_SECOND / 2;
  const turnRads = part.angularVelocity[1];
  const gripRads = GRIP_MS2 / part.plan.reachM / TICKS_PER_SECOND;
  const wantedRads = spinBetween(from, to)[1] * TICKS_PER_SECOND;
  const spin = add([0, turnRads, 0], limit([0, wantedRads - turnRads, 0], gripRads));
  setVelocities(physics, part, [x + grip[0], climbMs, z + grip[2]], spin);
}
