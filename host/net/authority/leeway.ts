// How far an owner may move a body from where the server's own run has it. Every accepted report
// spends from this, and it refills slowly, so small errors cannot add up to a fast one.
import type { Motion } from "../../../kernel/ownership/motion.ts";
import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import type { Gap } from "./gap.ts";

const MEASURES = ["positionM", "velocityMs", "rotationRad", "spinRads", "gainMs"] as const;

/** A report this close changes nothing, so it costs neither a write nor a recorded input. */
const NEGLIGIBLE: Gap = {
  positionM: 0.005,
  velocityMs: 0.02,
  rotationRad: 0.003,
  spinRads: 0.03,
  gainMs: 0.02,
};
const FULL: Gap = { positionM: 0.3, velocityMs: 1.2, rotationRad: 0.15, spinRads: 1, gainMs: 0.4 };
/** A walker's own legs undo any gain of speed within a tick or two. */
const REFILL_PER_SECOND: Record<Motion["kind"], Gap> = {
  driving: { positionM: 0.08, velocityMs: 0.5, rotationRad: 0.05, spinRads: 1, gainMs: 0.05 },
  walking: { positionM: 0.08, velocityMs: 1, rotationRad: 0, spinRads: 0, gainMs: 0.25 },
};
/** Of the way that the body goes. */
const REFILL_SHARE = 0.005;
/** For each m/s that a crash took from the server's copy, since no two runs of a crash end alike. */
const PER_CRASH_MS: Gap = {
  positionM: 0.1,
  velocityMs: 0.5,
  rotationRad: 0.06,
  spinRads: 0.4,
  gainMs: 0.15,
};
const MOST_AFTER_CRASH: Gap = {
  positionM: 2,
  velocityMs: 12,
  rotationRad: 1,
  spinRads: 8,
  gainMs: 3,
};
/** Each second, for each m/s of recent crashes: a body goes on grinding against what it hit. */
const AFTERMATH_REFILL: Gap = {
  positionM: 0.04,
  velocityMs: 0.8,
  rotationRad: 0.06,
  spinRads: 1.5,
  gainMs: 0.15,
};
const MOST_AFTERMATH_MS = 15;
/** Crashes count half as much after a second and a half. */
const AFTERMATH_KEPT_EACH_TICK = 0.992;
/** What is over `FULL` halves in about a second. */
const KEPT_EACH_TICK = 0.988;

export function isNegligible(gap: Gap): boolean {
  return MEASURES.every((measure) => gap[measure] <= NEGLIGIBLE[measure]);
}

export class Leeway {
  readonly #left = { ...FULL };
  #aftermathMs = 0;

  /** For each step that is played. */
  refill(kind: Motion["kind"], speedMs: number): void {
    const left = this.#left;
    this.#aftermathMs *= AFTERMATH_KEPT_EACH_TICK;
    for (const measure of MEASURES) {
      const over = left[measure] - FULL[measure];
      const share = measure === "positionM" ? REFILL_SHARE * speedMs : 0;
      const aftermath = AFTERMATH_REFILL[measure] * this.#aftermathMs;
      const refill = (REFILL_PER_SECOND[kind][measure] + share + aftermath) / TICKS_PER_SECOND;
      left[measure] =
        FULL[measure] + (over > 0 ? over * KEPT_EACH_TICK : Math.min(0, over + refill));
    }
  }

  allowForCrash(lostMs: number): void {
    this.#aftermathMs = Math.min(MOST_AFTERMATH_MS, this.#aftermathMs + lostMs);
    for (const measure of MEASURES) {
      const widened = this.#left[measure] + PER_CRASH_MS[measure] * lostMs;
      this.#left[measure] = Math.min(widened, MOST_AFTER_CRASH[measure]);
    }
  }

  /** The owner has run a step that the server's copy has not. */
  allowForStep(speedMs: number, spinRads: number): void {
    this.#left.positionM += speedMs / TICKS_PER_SECOND;
    this.#left.rotationRad += spinRads / TICKS_PER_SECOND;
  }

  covers(gap: Gap): boolean {
    return MEASURES.every((measure) => gap[measure] <= this.#left[measure]);
  }

  /** Speed that is given up may be taken again, but not hoarded. */
  spend(gap: Gap): void {
    const left = this.#left;
    const mostMs = Math.max(left.gainMs, FULL.gainMs);
    for (const measure of MEASURES) left[measure] -= gap[measure];
    left.gainMs = Math.min(left.gainMs, mostMs);
  }
}
