// Two runs of a vehicle can settle into different states, such as one wheel spinning or both, and then
// drift apart at every step. The server's copy follows the owner's there, but only to values that
// its own run is giving, and seldom, so that there is no power to be had from it.
import { split, workingColumns, workingsOf } from "../../../kernel/ownership/workings.ts";
import { clamp } from "../../../kernel/space/clamp.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";

/** Reports that differ from the copy this soon after one another show a drift. */
const DRIFT_TICKS = 4;
const TICKS_PER_MATCH = 60;
const MATCHES_IN_HAND = 3;

/** A lane that is not changing stays. Any other stays within the field's range over both times. */
function follow(before: Float32Array, now: Float32Array, reported: Float32Array): void {
  const changing = [...now.keys()].filter((lane) => now[lane] !== before[lane]);
  const seen = changing.flatMap((lane) => [before[lane], now[lane]]);
  const [least, most] = [Math.min(...seen), Math.max(...seen)];
  for (const lane of changing) now[lane] = clamp(reported[lane], least, most);
}

export class WorkingsMatch {
  #last: { tick: number; workings: Float32Array } | undefined;
  /** The tick up to which matches have been paid for. */
  #paidUntil = -Infinity;

  /** For each report that moves a vehicle. Gives the workings that it is to have, if they change. */
  offer(state: WorldState, entity: number, reported?: Float32Array): Float32Array | undefined {
    const { tick } = state;
    const paidUntil = Math.max(this.#paidUntil, tick - MATCHES_IN_HAND * TICKS_PER_MATCH);
    if (paidUntil + TICKS_PER_MATCH > tick) return undefined;
    const [last, workings] = [this.#last, workingsOf(state, entity)];
    this.#last = { tick, workings };
    if (!last || !reported || tick - last.tick > DRIFT_TICKS) return undefined;
    const fits = [last.workings, reported].every(({ length }) => length === workings.length);
    if (!fits || !reported.every(Number.isFinite)) return undefined;

    const columns = workingColumns(state, entity);
    const [before, now, wanted] = [last.workings, workings, reported].map((one) =>
      split(columns, one),
    );
    for (const at of columns.keys()) follow(before[at], now[at], wanted[at]);
    this.#paidUntil = paidUntil + TICKS_PER_MATCH;
    this.#last = undefined;
    return workings;
  }
}
