// Each person's own undo and redo. It never undoes what someone else has done.

import type { OverlayEntry } from "../../../kernel/formats/documents.ts";
import { isSame } from "../../../kernel/formats/same-json.ts";
import { type Holding, isSameHolding } from "../layers/book.ts";
import { Refusal } from "../refusal.ts";
import type { Delta, Draft } from "./draft.ts";

const MAX_STEPS = 1000;
/** Of the entries in one person's steps, as JSON. The latest step is kept whatever its size. */
const MAX_BYTES = 4 * 1024 * 1024;

export interface Step {
  label: string;
  deltas: Delta[];
  /** The world's owner was removing things, which they may do to anyone's. */
  isModeration: boolean;
  /** By builder, whose layer it was. A place that has been left empty can pass to a newcomer. */
  accounts: ReadonlyMap<string, string>;
  /** The validator's errors that were there already, and so stop neither undo nor redo. */
  flaws: ReadonlySet<string>;
}

type Fields = Record<string, unknown>;

function bytesOf({ deltas }: Step): number {
  return deltas.reduce((sum, one) => sum + (one.before?.bytes ?? 0) + (one.after?.bytes ?? 0), 0);
}

/** The keys that differ. */
export function fieldsChanged(from: object = {}, to: object = {}): string[] {
  const keys = new Set([...Object.keys(from), ...Object.keys(to)]);
  return [...keys].filter((key) => !isSame((from as Fields)[key], (to as Fields)[key]));
}

/** Makes the change from one to the other on what is there now. Undefined if that has it otherwise. */
function rebased(now: Fields, from: Fields, to: Fields): Fields | undefined {
  const result = { ...now };
  for (const key of fieldsChanged(from, to)) {
    if (isSame(now[key], from[key])) result[key] = to[key];
    else if (key === "kv" || key === "set") {
      const [inNow, inFrom, inTo] = [now, from, to].map((one) => (one[key] ?? {}) as Fields);
      result[key] = rebased(inNow, inFrom, inTo);
      if (!result[key]) return undefined;
    } else return undefined;
    if (result[key] === undefined) delete result[key];
  }
  return result;
}

/** Writes in the draft the reverse of a step, keeping whatever others have done beside it. */
export function reverse(draft: Draft, { label, deltas }: Step): void {
  const conflict = (key: string): Refusal => {
    const message = `“${label}” is left as it is, because someone else has since changed or built on the same thing.`;
    return new Refusal("conflict", message, key);
  };
  for (const { key, before, after } of deltas) {
    const now = draft.book.get(key);
    if (isSameHolding(now, after)) {
      draft.set(key, before);
      continue;
    }
    const isAlike = (one?: Holding): boolean =>
      one?.entry.op === now?.entry.op && one?.builder === now?.builder;
    const entry =
      now &&
      before &&
      after &&
      isAlike(before) &&
      isAlike(after) &&
      rebased(now.entry, after.entry, before.entry);
    if (!now || !entry) throw conflict(key);
    draft.put(key, now.builder, entry as OverlayEntry);
  }
  const restored = new Set(deltas.map(({ key }) => key));
  for (const key of restored) {
    const isNeeded = draft.book.dependantsOf(key).some((one) => !restored.has(one));
    if (
      isNeeded &&
      !draft.book.merged(key) &&
      draft.book.merged(key, { holding: draft.before(key) })
    )
      throw conflict(key);
  }
}

export class History {
  readonly undo: Step[] = [];
  readonly redo: Step[] = [];
  /** Of the steps that can be undone. */
  #bytes = 0;

  add(step: Step): void {
    this.redo.length = 0;
    this.push("undo", step);
  }

  push(way: "undo" | "redo", step: Step): void {
    this[way].push(step);
    if (way === "redo") return;
    this.#bytes += bytesOf(step);
    while (this.undo.length > MAX_STEPS || (this.#bytes > MAX_BYTES && this.undo.length > 1)) {
      this.#bytes -= bytesOf(this.undo.shift() as Step);
    }
  }

  drop(way: "undo" | "redo"): void {
    const step = this[way].pop();
    if (step && way === "undo") this.#bytes -= bytesOf(step);
  }
}
