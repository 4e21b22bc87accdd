/** Rapier's name for a body, collider or joint: a slot and a generation, in the bits of a double. */
export type Handle = number;

export const NO_HANDLE: Handle = -1;
/** Of the first body, collider or joint that an engine is given. */
export const FIRST_HANDLE: Handle = 0;

const asDouble = new Float64Array(1);
const asWords = new Uint32Array(asDouble.buffer);

/** Small, and used again once its holder is removed. */
export function slotOf(handle: Handle): number {
  asDouble[0] = handle;
  return asWords[0];
}
