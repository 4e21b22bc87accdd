import { cursorOn, type LaneCursor } from "../wire/state/lane-codecs.ts";
import { SEND_TICKS } from "../wire/state/packet.ts";
import type { Clock } from "./clock.ts";

interface Sample<Outline> {
  /** Undefined once the item has gone. */
  outline: Outline | undefined;
  lanes: Int32Array;
  sentTick: number;
  /** Between these, it takes over from the one before. */
  startTick: number;
  endTick: number;
}

export interface Moment<Outline> {
  outline: Outline;
  cursor: LaneCursor;
}

/** After a longer gap than this, an item is taken to have been still until its last packet. */
const MAX_BLEND_TICKS = 12;
const MAX_SAMPLES = 32;
const NO_LANES = new Int32Array(0);

/** The recent states of some items of one kind, and their states between those. */
export class Timelines<Outline> {
  readonly #clock: Clock;
  readonly #byItem = new Map<number, Sample<Outline>[]>();
  readonly #leaving = new Set<number>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** One that is sent seldom is shown that much later, so that it still moves evenly. */
  put(id: number, outline: Outline | undefined, lanes: Int32Array): void {
    const { latestTick: sentTick, shownTick } = this.#clock;
    const samples = this.#byItem.get(id) ?? [];
    this.#byItem.set(id, samples);
    this.#leaving.delete(id);
    const last = samples.at(-1);
    const gapTicks = last && last.outline === outline ? sentTick - last.sentTick : 0;
    const spanTicks = gapTicks > MAX_BLEND_TICKS ? SEND_TICKS : gapTicks;
    const earliest = last?.endTick ?? 0;
    const endTick = Math.max(sentTick, shownTick + spanTicks, earliest);
    const startTick = Math.max(endTick - spanTicks, earliest);
    samples.push({ outline, lanes, sentTick, startTick, endTick });
    this.#prune(samples);
  }

  remove(id: number): void {
    this.put(id, undefined, NO_LANES);
    this.#leaving.add(id);
  }

  /** Lets go of those whose going has been shown. */
  sweep(): void {
    for (const id of this.#leaving) {
      if ((this.#byItem.get(id)?.at(-1)?.endTick ?? 0) > this.#clock.shownTick) continue;
      this.#byItem.delete(id);
      this.#leaving.delete(id);
    }
  }

  /** At the clock's moment. */
  *shown(): Generator<Moment<Outline>> {
    const { shownTick } = this.#clock;
    for (const samples of this.#byItem.values()) {
      this.#prune(samples);
      const [{ outline, lanes, endTick }, next] = samples;
      if (!outline || endTick > shownTick) continue;
      const cursor = cursorOn(lanes);
      if (next?.outline === outline && next.startTick < shownTick) {
        cursor.to = next.lanes;
        cursor.fraction = (shownTick - next.startTick) / (next.endTick - next.startTick);
      }
      yield { outline, cursor };
    }
  }

  /** As the last packet left them. */
  *newest(): Generator<Moment<Outline>> {
    for (const samples of this.#byItem.values()) {
      const { outline, lanes } = samples[samples.length - 1];
      if (outline) yield { outline, cursor: cursorOn(lanes) };
    }
  }

  #prune(samples: Sample<Outline>[]): void {
    const { shownTick } = this.#clock;
    while (samples.length > MAX_SAMPLES || samples[1]?.endTick <= shownTick) samples.shift();
  }
}
