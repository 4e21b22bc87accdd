import type * as Rapier from "@dimforge/rapier3d-deterministic-compat";
import { normalise, type Quat, type Vec3 } from "../../space/pose.ts";
import { rapier } from "./load.ts";

export type RawVector = ReturnType<typeof Rapier.VectorOps.intoRaw>;
type RawRotation = ReturnType<typeof Rapier.RotationOps.intoRaw>;

export function vectorOf([x, y, z]: Vec3): Rapier.Vector {
  return { x, y, z };
}

export function rotationOf(rotation: Quat): Rapier.Rotation {
  const [x, y, z, w] = normalise(rotation);
  return { x, y, z, w };
}

/** A vector in Rapier's memory, used again and again: making one costs more than most calls. */
export class ReusedVector {
  readonly #raw = rapier().VectorOps.intoRaw({ x: 0, y: 0, z: 0 });
  readonly #held = new Float64Array(3);

  of(lanes: ArrayLike<number>, start = 0): RawVector {
    const held = this.#held;
    const x = lanes[start];
    const y = lanes[start + 1];
    const z = lanes[start + 2];
    // Each is a call into Rapier, and rays in a row often share a direction.
    if (!Object.is(held[0], x)) this.#raw.x = x;
    if (!Object.is(held[1], y)) this.#raw.y = y;
    if (!Object.is(held[2], z)) this.#raw.z = z;
    held[0] = x;
    held[1] = y;
    held[2] = z;
    return this.#raw;
  }
}

/** Rapier's rotations cannot be changed, so this is kept only while the value stays the same. */
export class ReusedRotation {
  #value: Quat | undefined;
  #raw: RawRotation | undefined;

  of(rotation: Quat): RawRotation {
    if (this.#raw && this.#value?.every((lane, index) => Object.is(lane, rotation[index]))) {
      return this.#raw;
    }
    this.#raw?.free();
    this.#value = rotation;
    this.#raw = rapier().RotationOps.intoRaw(rotationOf(rotation));
    return this.#raw;
  }
}
