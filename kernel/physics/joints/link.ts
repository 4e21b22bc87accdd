import { compose, NO_ROTATION, type Pose } from "../../space/pose.ts";
import type { Assembly } from "../bodies/assembly.ts";
import type { Part } from "../bodies/part.ts";
import type { Handle } from "../engine/handles.ts";
import type { Constraint } from "../engine/joints.ts";

/** A class's joint or a weld, as it is to be made. */
export interface LinkPlan {
  /** Undefined stands for the world. */
  ends: readonly [Part | undefined, Part | undefined];
  constraint: Constraint;
  /** A joint's position in its class, or else `FIRST_WELD` plus the serial of the weld's change. */
  order: number;
  breakForce?: number;
  breakTorque?: number;
}

export interface Link extends LinkPlan {
  handle: Handle;
}

/** Past any class's joints. */
export const FIRST_WELD = 1024;

export function isWelded({ links }: Part): boolean {
  return links.some(({ order }) => order >= FIRST_WELD);
}

export function isBreakable({ breakForce, breakTorque }: LinkPlan): boolean {
  return breakForce !== undefined || breakTorque !== undefined;
}

export function otherEnd({ ends }: LinkPlan, part: Part): Part | undefined {
  return ends[0] === part ? ends[1] : ends[0];
}

/** One of its ends that is a part. */
export function holderOf({ ends }: LinkPlan): Part {
  return (ends[0] ?? ends[1]) as Part;
}

/** The assembly's unbroken joints that hold something that can move. */
export function jointsOf({ blueprint, parts, home, brokenJoints }: Assembly): LinkPlan[] {
  return blueprint.joints.flatMap((joint, order) => {
    const { constraint, breakForce, breakTorque } = joint;
    const ends = [parts[joint.ends[0]], parts[joint.ends[1]]] as LinkPlan["ends"];
    if (brokenJoints.includes(order) || !ends.some((part) => part?.isDynamic)) return [];
    if (ends.some((part) => part?.isCarried)) return [];
    // Upright is the world's up, however the thing was put down.
    const isUpright = constraint.type === "keepupright";
    const world: Pose = isUpright ? { position: home.position, rotation: NO_ROTATION } : home;
    const [a, b] = constraint.frames.map((frame, end) =>
      ends[end] ? frame : compose(world, frame),
    );
    return { ends, constraint: { ...constraint, frames: [a, b] }, order, breakForce, breakTorque };
  });
}
