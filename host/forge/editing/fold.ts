// Folds a group's entries into the one entry that a layer keeps for each thing.
import type { EntryOf, OverlayEntry } from "../../../kernel/formats/documents.ts";
import { namespaceOf } from "../../../kernel/formats/names.ts";
import { isInstanceId } from "../../../kernel/overlays/change.ts";
import { modified } from "../../../kernel/overlays/merge.ts";
import { quote } from "../../packages/documents/quote.ts";
import { Refusal } from "../refusal.ts";
import type { Draft } from "./draft.ts";

export type Modification = Pick<EntryOf<"modify">, "set" | "unset">;

/** One `modify` that does what the earlier one did and then this. */
function composed(earlier: Modification, later: EntryOf<"modify">): EntryOf<"modify"> {
  const unset = [...new Set([...(earlier.unset ?? []), ...(later.unset ?? [])])].sort();
  return { op: "modify", target: later.target, set: modified(earlier.set ?? {}, later), unset };
}

function checkTarget({ book }: Draft, target: string): void {
  if (book.merged(target)) return;
  const message = isInstanceId(target)
    ? `There is no ${quote(target)}. It may just have been removed.`
    : "The forge does not change buildings or the ground.";
  throw new Refusal("unknown-instance", message, target);
}

/** A thing that no builder holds yet becomes `builder`'s to answer for. */
export function modify(draft: Draft, builder: string, target: string, change: Modification): void {
  checkTarget(draft, target);
  if (draft.book.merged(target)?.entry.op !== "place") {
    const message = "A weld or a link cannot be changed. Remove it, and make another.";
    throw new Refusal("not-a-placement", message, target);
  }
  const entry: EntryOf<"modify"> = { op: "modify", target, set: change.set, unset: change.unset };
  const { builder: holder = builder, entry: old } = draft.book.get(target) ?? {};
  if (old?.op === "place") draft.put(target, holder, modified(old, entry));
  else draft.put(target, holder, composed(old?.op === "modify" ? old : {}, entry));
}

function remove(draft: Draft, builder: string, target: string): void {
  checkTarget(draft, target);
  if (draft.book.makerOf(target)) draft.set(target, undefined);
  else draft.put(target, builder, { op: "remove", target });
}

function checkSupported(entry: OverlayEntry): void {
  if (entry.op === "building" || entry.op === "terrain") {
    throw new Refusal("unsupported", "The forge does not change buildings or the ground.");
  }
  const isReset = entry.op === "modify" && (entry.set?.reset || entry.unset?.includes("reset"));
  if (entry.reset || isReset) {
    const message = 'The forge takes no "reset", because what that undoes cannot be brought back.';
    throw new Refusal("unsupported", message);
  }
}

/** The entries are well formed, and new things have real ids, which name their builders. */
export function fold(draft: Draft, builder: string, entries: readonly OverlayEntry[]): void {
  // Writing an entry costs its whole length, so further changes to one thing are written together.
  const further = new Map<string, Modification[]>();
  for (const entry of entries) {
    checkSupported(entry);
    if ("iid" in entry) draft.put(entry.iid, namespaceOf(entry.iid), entry);
    else if (entry.op === "remove") {
      further.delete(entry.target);
      remove(draft, builder, entry.target);
    } else if (entry.op === "modify") {
      if (further.has(entry.target)) further.get(entry.target)?.push(entry);
      else {
        modify(draft, builder, entry.target, entry);
        further.set(entry.target, []);
      }
    }
  }
  for (const [target, changes] of further) {
    const together = (earlier: Modification, later: Modification): Modification =>
      composed(earlier, { ...later, op: "modify", target });
    if (changes.length > 0) modify(draft, builder, target, changes.reduce(together));
  }
}
