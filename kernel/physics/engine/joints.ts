import type * as Rapier from "@dimforge/rapier3d-deterministic-compat";
import type { Joint } from "../../formats/documents.ts";
import type { Pose } from "../../space/pose.ts";
import type { Engine } from "./engine.ts";
import type { Handle } from "./handles.ts";
import { rapier } from "./load.ts";
import { rotationOf, vectorOf } from "./raw-values.ts";

export type Freedom = "LinX" | "AngX" | "AngY" | "AngZ";

/** Holds a frame on one body to a frame on another. A joint's axis is the x of both. */
export interface Constraint {
  type: Joint["type"];
  frames: readonly [Pose, Pose];
  /** Angles lie within half a turn either side of zero. */
  limits: readonly { freedom: Freedom; low: number; high: number }[];
  /** A rope's. */
  lengthM?: number;
  motor?: { freedom: Freedom; speed: number; maxForce: number };
}

/** How hard a motor works to close a gap in speed, until it reaches its `maxForce`. */
const MOTOR_GAIN = 1e6;

function describe({ type, lengthM = 0 }: Constraint): Rapier.JointData {
  const { JointAxesMask, JointData, RotationOps, VectorOps } = rapier();
  const origin = VectorOps.zeros();
  const x = vectorOf([1, 0, 0]);
  switch (type) {
    case "fixed":
      return JointData.fixed(origin, RotationOps.identity(), origin, RotationOps.identity());
    case "hinge":
      return JointData.revolute(origin, origin, x);
    case "ball":
      return JointData.spherical(origin, origin);
    case "slider":
      return JointData.prismatic(origin, origin, x);
    case "rope":
      return JointData.rope(lengthM, origin, origin);
    case "keepupright":
      return JointData.generic(origin, origin, x, JointAxesMask.AngY | JointAxesMask.AngZ);
  }
}

export function addJoint({ world }: Engine, constraint: Constraint, a: Handle, b: Handle): Handle {
  const { JointAxis } = rapier();
  const { raw } = world.impulseJoints;
  const { type, frames, limits, motor } = constraint;
  const joint = world.impulseJoints.createJoint(world.bodies, describe(constraint), a, b, true);
  joint.setLocalFrame1(vectorOf(frames[0].position), rotationOf(frames[0].rotation));
  joint.setLocalFrame2(vectorOf(frames[1].position), rotationOf(frames[1].rotation));
  // These two leave their ends free to meet. The others' ends usually overlap.
  joint.setContactsEnabled(type === "rope" || type === "keepupright");
  for (const { freedom, low, high } of limits) {
    raw.jointSetLimits(joint.handle, JointAxis[freedom] as number, low, high);
  }
  if (motor) {
    const axis: number = JointAxis[motor.freedom];
    raw.jointConfigureMotorVelocity(joint.handle, axis, motor.speed, MOTOR_GAIN);
    raw.jointSetMotorMaxForce(joint.handle, axis, motor.maxForce);
  }
  return joint.handle;
}

export function removeJoint({ world }: Engine, joint: Handle): void {
  world.impulseJoints.raw.remove(joint, true);
}
