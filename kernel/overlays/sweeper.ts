import type { ResetPolicy } from "../formats/documents.ts";
import { Calendar } from "../schedule/calendar.ts";
import { ticksToWait } from "../schedule/ticks.ts";

/** What ends a change that has no time limit. A wipe ends the session too. */
export type Occasion = "session" | "wipe";

/** The one place that decides when anything with a reset policy is undone. */
export class Sweeper<Item> {
  readonly #calendar = new Calendar<Item>();
  readonly #watched = new Map<Item, { mode: ResetPolicy["mode"]; dueTick?: number }>();

  /** Replaces the item's earlier policy. One that is already overdue falls due at `nowTick`. */
  watch(item: Item, policy: ResetPolicy | undefined, madeTick: number, nowTick: number): void {
    this.forget(item);
    if (!policy || policy.mode === "never") return;
    const { mode, ttlS = 0 } = policy;
    const dueTick = mode === "ttl" ? Math.max(madeTick + ticksToWait(ttlS), nowTick) : undefined;
    this.#watched.set(item, { mode, dueTick });
    if (dueTick !== undefined) this.#calendar.add(dueTick, item);
  }

  forget(item: Item): void {
    const dueTick = this.#watched.get(item)?.dueTick;
    if (dueTick !== undefined) this.#calendar.delete(dueTick, item);
    this.#watched.delete(item);
  }

  /** What has run out of time. */
  dueAt(tick: number): readonly Item[] {
    return this.#calendar.take(tick);
  }

  /** A wipe undoes all but what is marked `never`. */
  dueOn(occasion: Occasion): Item[] {
    const due = [...this.#watched].filter(
      ([, { mode }]) => occasion === "wipe" || mode === occasion,
    );
    return due.map(([item]) => item);
  }
}
