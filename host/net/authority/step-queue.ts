import type { Report, Steering, Steps } from "./exchange.ts";

export interface Step {
  inputs: Steering[];
  report?: Report;
}

/** A minute's worth, which is more than arrives at once after any stall that a server forgives. */
const MAX_WAITING = 3600;
/** How long a reserve must go unused before it counts as needless delay. */
const WINDOW_TICKS = 300;
/** Steps that are kept in hand, against jitter that has not yet been seen. */
export const RESERVE = 2;

/**
 * One guest's steps, waiting for their ticks. Each time that it runs dry, all later steps are played
 * that much later, so it grows to fit the jitter by itself.
 */
export class StepQueue {
  /** The number of the step that is played next. */
  next = 0;
  /** How many could be passed over without its running dry, to judge by the last window. */
  surplus = 0;
  readonly #waiting: Step[] = [];
  #hasBegun = false;
  #least = Infinity;
  #ticks = 0;

  get length(): number {
    return this.#waiting.length;
  }

  /** False if they do not follow on from the last, or are too many. */
  add({ first, count, inputs, report }: Steps): boolean {
    if (!this.#hasBegun) this.next = first;
    this.#hasBegun = true;
    const fits = Number.isInteger(count) && count >= 1 && this.length + count <= MAX_WAITING;
    if (!fits || first !== this.next + this.length) return false;
    const steps = Array.from({ length: count }, (): Step => ({ inputs: [] }));
    for (const { offset, input } of inputs) {
      if (!steps[offset]) return false;
      steps[offset].inputs.push(input);
    }
    steps[count - 1].report = report;
    this.#waiting.push(...steps);
    return true;
  }

  /** Once a tick, before any is taken. */
  measure(): void {
    const spare = Math.max(0, this.length - RESERVE);
    this.#least = Math.min(this.#least, spare);
    this.surplus = Math.min(this.surplus, spare);
    if (++this.#ticks % WINDOW_TICKS !== 0) return;
    this.surplus = this.#least;
    this.#least = Infinity;
  }

  take(): Step {
    this.next++;
    return this.#waiting.shift() as Step;
  }

  /** One that gets no tick of its own. */
  passOver(): Step {
    this.surplus = Math.max(0, this.surplus - 1);
    this.#least = Math.max(0, this.#least - 1);
    return this.take();
  }
}
