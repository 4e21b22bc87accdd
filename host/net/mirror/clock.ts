import { clamp } from "../../../kernel/space/clamp.ts";
import { SEND_TICKS } from "../wire/state/packet.ts";

/** The latest of this many packets sets how far back the clock runs. */
const WINDOW = 60;
const MARGIN_TICKS = 1;
/** The furthest that it runs behind the newest packet, and ahead of it. */
const MAX_BEHIND_TICKS = 24;
const MAX_AHEAD_TICKS = 8;
const EASING = 0.05;
const SLOWEST = 0.5;
const FASTEST = 1.25;

/** Says which of the server's moments to show: just far enough back to have packets either side. */
export class Clock {
  /** Counts the guest's own ticks. */
  steps = 0;
  /** Of the newest packet. */
  latestTick = 0;
  /** With a fraction. It never runs back, except at a fresh start. */
  shownTick = 0;
  /** For each recent packet, its tick less the step in which it came. */
  #leads: number[] = [];

  /** The first packet is shown at once, or there would be frames with nothing in them. */
  restart(tick: number): void {
    this.#leads = [];
    this.shownTick = tick;
  }

  arrived(tick: number): void {
    this.latestTick = tick;
    if (this.#leads.push(tick - this.steps) > WINDOW) this.#leads.shift();
    this.shownTick = Math.max(this.shownTick, tick - 2 * MAX_BEHIND_TICKS);
  }

  step(): void {
    this.steps++;
    if (this.#leads.length === 0) return;
    const { latestTick, shownTick } = this;
    const safeTick = this.steps + Math.min(...this.#leads) - SEND_TICKS - MARGIN_TICKS;
    const wantedTick = Math.max(safeTick, latestTick - MAX_BEHIND_TICKS);
    const rate = clamp(1 + (wantedTick - shownTick - 1) * EASING, SLOWEST, FASTEST);
    this.shownTick = Math.max(shownTick, Math.min(shownTick + rate, latestTick + MAX_AHEAD_TICKS));
  }
}
