import { add, lengthOf, scale, type Vec3 } from "../../space/pose.ts";
import { ANGULAR_VELOCITY, VELOCITY } from "../engine/engine.ts";
import { MAX_PUSH_MS, MAX_SPEED_MS, MAX_TWIST_RADS } from "../limits.ts";
import { byEntityThenIndex, type Part } from "./part.ts";
import type { Scene } from "./scene.ts";

/** Changes of velocity. */
export interface Push {
  linear: Vec3;
  angular: Vec3;
}

export const NO_CHANGE: Vec3 = [0, 0, 0];

/** What is not finite becomes nothing. */
function capped(vector: Vec3, most: number): Vec3 {
  const length = lengthOf(vector);
  if (length <= most) return vector;
  return Number.isFinite(length) ? scale(vector, most / length) : [0, 0, 0];
}

/** Several times quicker than `lanes.set`, for three numbers. */
function store(lanes: Float32Array, start: number, vector: Vec3): void {
  for (let axis = 0; axis < 3; axis++) lanes[start + axis] = vector[axis];
}

/** Gathers a tick's pushes, and caps each and their sum by the change of velocity that they make. */
export class Pushes {
  readonly waiting = new Map<Part, Push>();

  add(part: Part, { linear, angular }: Push): void {
    const presence = part.assembly?.presence;
    if (!part.isDynamic || presence === "stowed" || presence === "lost") return;
    // One of nothing would still wake it.
    if (lengthOf(linear) === 0 && lengthOf(angular) === 0) return;
    let sum = this.waiting.get(part);
    if (!sum) {
      sum = { linear: NO_CHANGE, angular: NO_CHANGE };
      this.waiting.set(part, sum);
    }
    if (linear !== NO_CHANGE) sum.linear = add(sum.linear, capped(linear, MAX_PUSH_MS));
    if (angular !== NO_CHANGE) sum.angular = add(sum.angular, capped(angular, MAX_TWIST_RADS));
  }

  /** A part that is waiting for room keeps its new velocity until it arrives. */
  apply(scene: Scene, onChange: (part: Part) => void): void {
    if (this.waiting.size === 0) return;
    for (const part of [...this.waiting.keys()].sort(byEntityThenIndex)) {
      const { linear, angular } = this.waiting.get(part) as Push;
      const { velocity, angularVelocity, lanes } = part;
      const mostMs = Math.max(MAX_SPEED_MS, lengthOf(velocity));
      const mostRads = Math.max(MAX_TWIST_RADS, lengthOf(angularVelocity));
      store(lanes, VELOCITY, capped(add(velocity, capped(linear, MAX_PUSH_MS)), mostMs));
      const spin = add(angularVelocity, capped(angular, MAX_TWIST_RADS));
      store(lanes, ANGULAR_VELOCITY, capped(spin, mostRads));
      if (part.isInEngine) scene.engine.setVelocities(part.body, lanes);
      onChange(part);
    }
    this.waiting.clear();
  }
}
