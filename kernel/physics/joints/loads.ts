// Rapier does not say what force a joint carries, so it is estimated. Whatever accelerated a part,
// besides gravity and its contacts, came through its joints. Summing that from the free ends of a
// cluster towards what holds it up gives each joint's load, at rest as well as in motion.
import { TICKS_PER_SECOND } from "../../schedule/system.ts";
import {
  add,
  compose,
  cross,
  lengthOf,
  scale,
  subtract,
  type Vec3,
  vectorAt,
} from "../../space/pose.ts";
import type { Part } from "../bodies/part.ts";
import { ANGULAR_VELOCITY, GRAVITY, VELOCITY } from "../engine/engine.ts";
import { bearsWeight, type Cluster } from "./cluster.ts";
import { type Link, otherEnd } from "./link.ts";

/** A force, and its moment about the world's origin. */
export interface Load {
  forceN: Vec3;
  momentNm: Vec3;
}

/** What contacts did to parts in the last step. */
export type Touches = ReadonlyMap<Part, Load>;

export const NO_LOAD: Load = { forceN: [0, 0, 0], momentNm: [0, 0, 0] };

export function addLoads(a: Load, b: Load, share = 1): Load {
  return {
    forceN: add(a.forceN, scale(b.forceN, share)),
    momentNm: add(a.momentNm, scale(b.momentNm, share)),
  };
}

function changeIn({ lanes, before }: Part, start: number): Vec3 {
  return scale(subtract(vectorAt(lanes, start), vectorAt(before, start)), TICKS_PER_SECOND);
}

/** What its joints, between them, must have done to the part. */
function neededBy(part: Part, touches: Touches): Load {
  const forceN = scale(subtract(changeIn(part, VELOCITY), GRAVITY), part.massKg);
  const turning = part.momentumOf(changeIn(part, ANGULAR_VELOCITY));
  const whole = { forceN, momentNm: add(turning, cross(part.centre, forceN)) };
  return addLoads(whole, touches.get(part) ?? NO_LOAD, -1);
}

/** The part that is pressed hardest, whose friction is the largest unknown; or else the heaviest. */
function footOf({ parts }: Cluster, touches: Touches): Part {
  const pressOn = (part: Part): number => lengthOf((touches.get(part) ?? NO_LOAD).forceN);
  return parts.reduce((best, part) =>
    (pressOn(part) - pressOn(best) || part.massKg - best.massKg) > 0 ? part : best,
  );
}

/** How many joints lie between each part and what holds the cluster up, nearest first. */
function depthsIn(cluster: Cluster, touches: Touches): Map<Part, number> {
  const isHeld = (part: Part): boolean =>
    part.links.some((link) => bearsWeight(link) && !otherEnd(link, part)?.isDynamic);
  const feet = cluster.isAnchored ? cluster.parts.filter(isHeld) : [footOf(cluster, touches)];
  const depths = new Map(feet.map((part) => [part, 1]));
  for (const [part, depth] of depths) {
    for (const link of part.links) {
      const other = otherEnd(link, part);
      if (other?.isDynamic && !depths.has(other)) depths.set(other, depth + 1);
    }
  }
  return depths;
}

function anchorOf({ ends, constraint }: Link): Vec3 {
  const [frame] = constraint.frames;
  return ends[0] ? compose(ends[0].pose, frame).position : frame.position;
}

function gives(link: Link, { forceN, momentNm }: Load): boolean {
  const { breakForce = Infinity, breakTorque } = link;
  if (bearsWeight(link) && lengthOf(forceN) > breakForce) return true;
  if (breakTorque === undefined) return false;
  return lengthOf(subtract(momentNm, cross(anchorOf(link), forceN))) > breakTorque;
}

/** A quick test that spares most clusters the rest: all their loads together would break nothing. */
function isSurelySafe(cluster: Cluster, touches: Touches): boolean {
  if (cluster.breaksByTorque) return false;
  let totalN = 0;
  for (const part of cluster.parts) {
    const { lanes, before, massKg } = part;
    const touch = touches.size > 0 ? touches.get(part) : undefined;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const acceleration = (lanes[VELOCITY + axis] - before[VELOCITY + axis]) * TICKS_PER_SECOND;
      const forceN = massKg * (acceleration - GRAVITY[axis]) - (touch ? touch.forceN[axis] : 0);
      squared += forceN * forceN;
    }
    totalN += Math.sqrt(squared);
  }
  return totalN <= cluster.weakestN;
}

/** Adds the cluster's overloaded links to `overloaded`. Joints side by side share a load equally. */
export function findOverloads(cluster: Cluster, touches: Touches, overloaded: Link[]): void {
  if (isSurelySafe(cluster, touches)) return;
  const depths = depthsIn(cluster, touches);
  const hanging = new Map<Part, Load>();
  for (const [part, depth] of [...depths].reverse()) {
    const load = addLoads(neededBy(part, touches), hanging.get(part) ?? NO_LOAD);
    const nearer = part.links.filter((link) => {
      const other = otherEnd(link, part);
      return !other?.isDynamic || (depths.get(other) ?? 0) < depth;
    });
    const supports = nearer.filter(bearsWeight);
    for (const link of supports) {
      const share = addLoads(NO_LOAD, load, 1 / supports.length);
      const other = otherEnd(link, part);
      if (other?.isDynamic) hanging.set(other, addLoads(hanging.get(other) ?? NO_LOAD, share));
      if (gives(link, share)) overloaded.push(link);
    }
    for (const link of nearer) {
      if (!bearsWeight(link) && givesUpright(link, part, load)) overloaded.push(link);
    }
  }
}

/** It supplies the moment about the part's own centre of mass. */
function givesUpright({ breakTorque = Infinity }: Link, part: Part, load: Load): boolean {
  return lengthOf(subtract(load.momentNm, cross(part.centre, load.forceN))) > breakTorque;
}
