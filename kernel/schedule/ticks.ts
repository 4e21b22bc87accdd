import { clamp } from "../space/clamp.ts";
import { TICKS_PER_SECOND } from "./system.ts";

export const TICK_MS = 1000 / TICKS_PER_SECOND;

/** Keeps 0.1 s at 6 ticks, although 60 × 0.1 is a little over 6 in floating point. */
const ROUNDING_SLACK = 1e-9;

/** 828 days. A longer wait is cut to this, so that a save can always hold the tick that ends it. */
const MAX_WAIT_TICKS = 0x1_0000_0000;

/** A wait, rounded up to whole ticks. Nothing happens in the tick that caused it. */
export function ticksToWait(seconds: number): number {
  return clamp(Math.ceil(TICKS_PER_SECOND * seconds - ROUNDING_SLACK), 1, MAX_WAIT_TICKS);
}
