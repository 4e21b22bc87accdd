import type { Asker } from "../protocol.ts";
import { Refusal } from "../refusal.ts";

/** In entries. A guest's checks cost the server time, and their placements use up the world's ids. */
const BURST = 4096;
const EARNED_PER_TICK = 4;

/** Holds each guest to a rate of work. The world's owner has none. */
export class Pace {
  /** By account, the tick by which what they have spent will have been earned again. */
  readonly #clearAt = new Map<string, number>();

  allows({ account }: Asker, tick: number): boolean {
    for (const [one, clearAt] of this.#clearAt) if (clearAt <= tick) this.#clearAt.delete(one);
    return ((this.#clearAt.get(account) ?? tick) - tick) * EARNED_PER_TICK < BURST;
  }

  admit(asker: Asker, tick: number): void {
    if (this.allows(asker, tick)) return;
    throw new Refusal("busy", "That is a lot of building at once. Wait a moment.");
  }

  charge({ account, isOwner }: Asker, tick: number, entries: number): void {
    if (isOwner) return;
    const from = Math.max(tick, this.#clearAt.get(account) ?? tick);
    this.#clearAt.set(account, from + entries / EARNED_PER_TICK);
  }
}
