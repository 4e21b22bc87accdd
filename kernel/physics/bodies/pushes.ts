import type { Vec3 } from "../../space/pose.ts";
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

export function copyOf({ linear, angular }: Push): Push {
  return { linear: [...linear], angular: [...angular] };
}

type Sum = [x: number, y: number, z: number];

// These work in plain numbers: the shared vector functions see every kind of array, and are slow for it.
function sizeOf(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

function isNothing(vector: Vec3): boolean {
  return vector === NO_CHANGE || sizeOf(vector[0], vector[1], vector[2]) === 0;
}

/** Adds a vector, shortened to `most` if need be. One that is not finite adds nothing. */
function addCapped(sum: Sum, vector: Vec3, most: number): void {
  const size = sizeOf(vector[0], vector[1], vector[2]);
  if (!Number.isFinite(size)) return;
  const factor = size <= most ? 1 : most / size;
  for (let axis = 0; axis < 3; axis++) sum[axis] += vector[axis] * factor;
}

/** Changes a velocity among a body's lanes. It ends no faster than `top`, or than it was. */
function change(lanes: Float32Array, start: number, by: Vec3, most: number, top: number): void {
  const velocity: Sum = [lanes[start], lanes[start + 1], lanes[start + 2]];
  const allowed = Math.max(top, sizeOf(velocity[0], velocity[1], velocity[2]));
  addCapped(velocity, by, most);
  const size = sizeOf(velocity[0], velocity[1], velocity[2]);
  const factor = size <= allowed ? 1 : allowed / size;
  for (let axis = 0; axis < 3; axis++) lanes[start + axis] = velocity[axis] * factor;
}

/** Gathers a tick's pushes, and caps each and their sum by the change of velocity that they make. */
export class Pushes {
  /** Each is added to in place. */
  readonly waiting = new Map<Part, Push>();

  add(part: Part, { linear, angular }: Push): void {
    const presence = part.assembly?.presence;
    if (!part.isDynamic || presence === "stowed" || presence === "lost") return;
    // One of nothing would still wake it.
    if (isNothing(linear) && isNothing(angular)) return;
    let sum = this.waiting.get(part);
    if (!sum) {
      sum = { linear: [0, 0, 0], angular: [0, 0, 0] };
      this.waiting.set(part, sum);
    }
    if (linear !== NO_CHANGE) addCapped(sum.linear as Sum, linear, MAX_PUSH_MS);
    if (angular !== NO_CHANGE) addCapped(sum.angular as Sum, angular, MAX_TWIST_RADS);
  }

  /** A part that is waiting for room keeps its new velocity until it arrives. */
  apply(scene: Scene, onChange: (part: Part) => void): void {
    if (this.waiting.size === 0) return;
    for (const part of [...this.waiting.keys()].sort(byEntityThenIndex)) {
      const { linear, angular } = this.waiting.get(part) as Push;
      const { lanes } = part;
      change(lanes, VELOCITY, linear, MAX_PUSH_MS, MAX_SPEED_MS);
      change(lanes, ANGULAR_VELOCITY, angular, MAX_TWIST_RADS, MAX_TWIST_RADS);
      if (part.isInEngine) scene.engine.setVelocities(part.body, lanes);
      onChange(part);
    }
    this.waiting.clear();
  }
}
