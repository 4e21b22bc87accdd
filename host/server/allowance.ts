import type { Rate } from "./limits.ts";

/** In milliseconds, from any start. */
export type Clock = () => number;

/** A token bucket that answers at once, by a clock that a test can move. */
export class Allowance {
  readonly #rate: Rate;
  readonly #now: Clock;
  #left: number;
  #filledAtMs: number;

  constructor(rate: Rate, now: Clock) {
    this.#rate = rate;
    this.#now = now;
    this.#left = rate.burst;
    this.#filledAtMs = now();
  }

  /** False if there is not that much. */
  spend(amount = 1): boolean {
    const { perSecond, burst } = this.#rate;
    const nowMs = this.#now();
    this.#left = Math.min(burst, this.#left + ((nowMs - this.#filledAtMs) * perSecond) / 1000);
    this.#filledAtMs = nowMs;
    if (amount > this.#left) return false;
    this.#left -= amount;
    return true;
  }

  /** For an allowance of milliseconds. Work may overdraw it, and then no more is done until that is repaid. */
  spendOn<Result>(work: () => Result): Result | undefined {
    if (!this.spend(0)) return undefined;
    const result = work();
    this.#left -= this.#now() - this.#filledAtMs;
    return result;
  }
}
