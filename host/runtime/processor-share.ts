/** Longer than a browser rounds its clock to, and shorter than a scheduler keeps a thread waiting. */
const GAP_MS = 2;
/** It watches until it has run for several of a scheduler's turns, or has waited this long. */
const RUNNING_MS = 20;
const LONGEST_MS = 400;

/**
 * How much of the time this thread is given a processor, from 0 to 1. It reads the clock over and
 * over, and a jump is time that went to something else. No mod runs meanwhile, so none can fake one.
 * A browser has no clock of processor time, which would say directly.
 */
export function processorShare(now: () => number): number {
  const startMs = now();
  let lastMs = startMs;
  let runningMs = 0;
  while (runningMs < RUNNING_MS && lastMs - startMs < LONGEST_MS) {
    const nowMs = now();
    if (nowMs - lastMs <= GAP_MS) runningMs += nowMs - lastMs;
    lastMs = nowMs;
  }
  return runningMs / (lastMs - startMs);
}
