import type { Joint } from "../../formats/documents.ts";
import { cos, sin } from "../../space/angles.ts";
import { clamp, within } from "../../space/clamp.ts";
import {
  lengthOf,
  multiply,
  NO_ROTATION,
  normalise,
  type Pose,
  type Quat,
  scale,
  subtract,
  type Vec3,
} from "../../space/pose.ts";
import type { Constraint, Freedom } from "../engine/joints.ts";
import { MAX_MOVING_SIZE_M, MIN_SIZE_M } from "../limits.ts";

/** In place of a part's position. */
export const WORLD_END = -1;

export interface JointPlan extends Pick<Joint, "breakForce" | "breakTorque" | "onBreak"> {
  ends: readonly [number, number];
  /** Both frames are in the class's, which all its parts share at rest. */
  constraint: Constraint;
}

const UP: Vec3 = [0, 1, 0];
const MAX_MOTOR_SPEED = 30;
const MAX_MOTOR_FORCE = 1e7;
const BALL_FREEDOMS: Freedom[] = ["AngX", "AngY", "AngZ"];

/** The shortest turn that takes x to the axis. */
function frameAlong(axis: Vec3): Quat {
  const largest = Math.max(...axis.map(Math.abs));
  const roughly = largest > 1e-30 ? scale(axis, 1 / largest) : UP;
  const [x, y, z] = scale(roughly, 1 / lengthOf(roughly));
  return x < -0.999_999 ? [0, 1, 0, 0] : normalise([0, -z, y, 1 + x]);
}

function motorOf({ motor }: Joint, freedom: Freedom): Constraint["motor"] {
  if (!motor) return undefined;
  const { speed, maxForce = MAX_MOTOR_FORCE } = motor;
  return {
    freedom,
    speed: clamp(speed, -MAX_MOTOR_SPEED, MAX_MOTOR_SPEED),
    maxForce: clamp(maxForce, 0, MAX_MOTOR_FORCE),
  };
}

/** Rapier's angles wrap at half a turn, so the first frame is turned to the middle of the range. */
function hingeOf(joint: Joint, frame: Pose): Constraint {
  const [low, high] = joint.limits ?? [-Math.PI, Math.PI];
  const middle = (low + high) / 2;
  const half = (high - low) / 2;
  const rotation = multiply(frame.rotation, [sin(middle / 2), 0, 0, cos(middle / 2)]);
  return {
    type: "hinge",
    frames: [{ position: frame.position, rotation }, frame],
    limits: half < Math.PI ? [{ freedom: "AngX", low: -half, high: half }] : [],
    motor: motorOf(joint, "AngX"),
  };
}

function sliderOf(joint: Joint, frame: Pose): Constraint {
  const [low, high] = (joint.limits ?? [-Infinity, Infinity]).map((metres) =>
    clamp(metres, -MAX_MOVING_SIZE_M, MAX_MOVING_SIZE_M),
  );
  return {
    type: "slider",
    frames: [frame, frame],
    limits: [{ freedom: "LinX", low, high }],
    motor: motorOf(joint, "LinX"),
  };
}

/** It runs from the anchor, on `a` or on the world, to the other end's centre of mass. */
function ropeOf({ limits }: Joint, anchor: Pose, [a, b]: (Vec3 | undefined)[]): Constraint {
  const tied: Pose = { position: b ?? a ?? anchor.position, rotation: NO_ROTATION };
  const restM = lengthOf(subtract(tied.position, anchor.position));
  const lengthM = clamp(limits?.[1] ?? restM, MIN_SIZE_M, 4 * MAX_MOVING_SIZE_M);
  return { type: "rope", frames: b ? [anchor, tied] : [tied, anchor], limits: [], lengthM };
}

function constraintOf(joint: Joint, centres: (Vec3 | undefined)[]): Constraint {
  const { type, axis = UP, angLimits } = joint;
  const position = within(joint.anchor, MAX_MOVING_SIZE_M);
  const plain: Pose = { position, rotation: NO_ROTATION };
  const alongAxis: Pose = { position, rotation: frameAlong(axis) };
  if (type === "hinge") return hingeOf(joint, alongAxis);
  if (type === "slider") return sliderOf(joint, alongAxis);
  if (type === "rope") return ropeOf(joint, plain, centres);
  if (type === "keepupright") return { type, frames: [alongAxis, alongAxis], limits: [] };
  const limits = (angLimits ?? [])
    .map(([low, high], index) => ({ freedom: BALL_FREEDOMS[index], low, high }))
    .filter(({ low, high }) => high - low < 2 * Math.PI)
    .map(({ freedom, low, high }) => {
      return { freedom, low: Math.max(low, -Math.PI), high: Math.min(high, Math.PI) };
    });
  return { type, frames: [plain, plain], limits };
}

export function planJoint(
  joint: Joint,
  parts: readonly { name: string; centre: Vec3 }[],
): JointPlan {
  const { a, b, breakForce, breakTorque, onBreak } = joint;
  const [first, second] = [a, b].map((end) => parts.findIndex(({ name }) => name === end));
  const constraint = constraintOf(joint, [parts[first]?.centre, parts[second]?.centre]);
  return { ends: [first, second], constraint, breakForce, breakTorque, onBreak };
}
