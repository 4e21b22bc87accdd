import { TICK_MS } from "../../../../kernel/schedule/ticks.ts";
import { clamp } from "../../../../kernel/space/clamp.ts";

/** A frame later than this is taken to follow a pause, not to be jitter. */
const PAUSE_MS = 250;
const EASING = 0.05;
const MARGIN_TICKS = 1;
const MAX_GAP_TICKS = 30;

/** Says which moment of the simulation to draw: just far enough back to have frames either side. */
export class PlaybackClock {
  /** When tick 0 would have arrived, at the pace of recent frames. */
  #originMs = Number.NEGATIVE_INFINITY;
  #latestTick = 0;
  #gapTicks = 1;
  #shownTick = Number.NEGATIVE_INFINITY;

  arrived(tick: number, receivedMs: number): void {
    const originMs = receivedMs - tick * TICK_MS;
    const gapTicks = tick - this.#latestTick;
    if (gapTicks < 0) this.#shownTick = Number.NEGATIVE_INFINITY;
    if (gapTicks < 0 || Math.abs(originMs - this.#originMs) > PAUSE_MS) {
      this.#originMs = originMs;
    } else if (gapTicks > 0) {
      this.#originMs += (originMs - this.#originMs) * EASING;
      this.#gapTicks += (Math.min(gapTicks, MAX_GAP_TICKS) - this.#gapTicks) * EASING;
    }
    this.#latestTick = tick;
  }

  /** With a fraction. It never runs back, nor past the latest frame. */
  tickAt(nowMs: number): number {
    const wanted = (nowMs - this.#originMs) / TICK_MS - this.#gapTicks - MARGIN_TICKS;
    this.#shownTick = clamp(wanted, this.#shownTick, this.#latestTick);
    return this.#shownTick;
  }
}
