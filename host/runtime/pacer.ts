import { TICK_MS } from "../../kernel/schedule/ticks.ts";

/** Past this, lost time is given up: the world slows down rather than falling ever further behind. */
const MAX_CATCH_UP_TICKS = 6;

/** Calls `step` 60 times a second, however coarse or late the timers are. */
export class Pacer {
  readonly #step: (ticks: number) => void;
  #nextTickMs = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(step: (ticks: number) => void) {
    this.#step = step;
  }

  setRunning(isRunning: boolean): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#nextTickMs = performance.now();
    if (isRunning) this.#sleep();
  }

  #sleep(): void {
    const waitMs = Math.ceil(this.#nextTickMs - performance.now());
    this.#timer = setTimeout(() => this.#wake(), Math.max(0, waitMs));
  }

  #wake(): void {
    const timer = this.#timer;
    const dueTicks = Math.floor((performance.now() - this.#nextTickMs) / TICK_MS) + 1;
    this.#nextTickMs += dueTicks * TICK_MS;
    if (dueTicks > 0) this.#step(Math.min(dueTicks, MAX_CATCH_UP_TICKS));
    // The step may have stopped or restarted it.
    if (this.#timer === timer) this.#sleep();
  }
}
