// A rotation in 32 bits: which component is largest, and the other three in 10 bits each.
import { normalise, type Quat } from "../../../kernel/space/pose.ts";

const BITS = 10;
const MASK = (1 << BITS) - 1;
/** No component but the largest can pass 1/√2. Zero has a step of its own. */
const STEPS_PER_UNIT = 511 * Math.SQRT2;

/** It need not be of unit length, but must not be zero. */
export function packRotation(rotation: Quat): number {
  let largest = 0;
  let squares = 0;
  for (let lane = 0; lane < 4; lane++) {
    squares += rotation[lane] * rotation[lane];
    if (Math.abs(rotation[lane]) > Math.abs(rotation[largest])) largest = lane;
  }
  const scale = (Math.sign(rotation[largest]) * STEPS_PER_UNIT) / Math.sqrt(squares);
  let packed = largest;
  for (let lane = 0; lane < 4; lane++) {
    if (lane !== largest) packed = (packed << BITS) | (Math.round(rotation[lane] * scale) & MASK);
  }
  return packed >>> 0;
}

/** Any bits give a rotation of unit length. */
export function unpackRotation(packed: number): Quat {
  const lane = (index: number): number =>
    ((packed << (2 + index * BITS)) >> (32 - BITS)) / STEPS_PER_UNIT;
  const lanes = [lane(0), lane(1), lane(2)];
  const rest = lanes[0] * lanes[0] + lanes[1] * lanes[1] + lanes[2] * lanes[2];
  lanes.splice(packed >>> (3 * BITS), 0, Math.sqrt(Math.max(0, 1 - rest)));
  return normalise(lanes as unknown as Quat);
}
