import { TICKS_PER_SECOND } from "./system.ts";

export const TICK_MS = 1000 / TICKS_PER_SECOND;

/** Keeps 0.1 s at 6 ticks, although 60 × 0.1 is a little over 6 in floating point. */
const ROUNDING_SLACK = 1e-9;

/** A wait, rounded up to whole ticks. Nothing happens in the tick that caused it. */
export function ticksToWait(seconds: number): number {
  return Math.max(1, Math.ceil(TICKS_PER_SECOND * seconds - ROUNDING_SLACK));
}
