// A request calls a new thing something like `#bench`. Real ids are given out here, from the class's
// name and a number, so that nobody can choose one that is another's, dormant, or a word.
import type { OverlayEntry } from "../../../kernel/formats/documents.ts";
import { keyOf } from "../../../kernel/overlays/change.ts";
import { revisedSourceOf } from "../../../kernel/overlays/revision.ts";
import { quote } from "../../packages/documents/quote.ts";
import type { ForgeContext } from "../context.ts";
import { Refusal } from "../refusal.ts";

const LOCAL_ID = /^#[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$/;

export function isLocalId(value: unknown): value is string {
  return typeof value === "string" && LOCAL_ID.test(value);
}

/** "park-bench" for `ncl:prop/park-bench`. */
export function slugOf(classId: string): string {
  return classId.replace(/^.*[:/]/, "").slice(0, 48);
}

export function numberOf(iid: string): number {
  return Number(/-(\d{1,12})$/.exec(iid)?.[1] ?? 0);
}

/** A copy in which each text that is one of these ids has been replaced, wherever it stands. */
export function withIds<Value>(value: Value, ids: ReadonlyMap<string, string>): Value {
  return JSON.parse(JSON.stringify(value), (_, one) => ids.get(one) ?? one);
}

/** The entries that make something, by their local ids. Their shapes have yet to be checked. */
export function localIdsIn(entries: readonly OverlayEntry[]): Map<string, OverlayEntry> {
  const made = new Map<string, OverlayEntry>();
  for (const entry of entries) {
    if (entry.op !== "place" && entry.op !== "weld" && entry.op !== "link") continue;
    const { iid } = entry;
    if (!isLocalId(iid)) {
      const message = `A new thing's "iid" must be like "#bench", not ${quote(iid)}. The forge gives it a real one.`;
      throw new Refusal("bad-id", message);
    }
    if (made.has(iid)) throw new Refusal("duplicate-id", `Two new things are both ${quote(iid)}.`);
    made.set(iid, entry);
  }
  return made;
}

export class IdMint {
  /** The last number given out. */
  count = 0;

  constructor({ state, book }: ForgeContext) {
    for (const { entry, author } of [...state.layers.edits.added, ...book.dormantChanges()]) {
      const key = keyOf(entry);
      if (key.startsWith(revisedSourceOf(author))) this.count = Math.max(this.count, numberOf(key));
    }
  }

  next(builder: string, slug: string): string {
    return `${revisedSourceOf(builder)}#${slug}-${++this.count}`;
  }
}
