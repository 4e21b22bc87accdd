// What a step is called, on the buttons that undo and redo it.
import type { OverlayEntry } from "../../../kernel/formats/documents.ts";
import { keyOf } from "../../../kernel/overlays/change.ts";
import type { Book } from "../layers/book.ts";
import { classTitle } from "../titles.ts";

const VERBS: Record<string, string> = {
  at: "Move",
  conns: "Rewire",
  name: "Rename",
  parent: "Parent",
};

function verbOf(entry: OverlayEntry): string {
  if (entry.op !== "modify") return entry.op.charAt(0).toUpperCase() + entry.op.slice(1);
  if (!entry.set && String(entry.unset) === "parent") return "Free";
  const fields = new Set([...Object.keys(entry.set ?? {}), ...(entry.unset ?? [])]);
  return (fields.size === 1 && VERBS[[...fields][0]]) || "Change";
}

function nounOf(book: Book, entry: OverlayEntry): string {
  const subject =
    entry.op === "place" ? entry : book.merged("a" in entry ? entry.a : keyOf(entry))?.entry;
  if (subject?.op !== "place") return subject?.op ?? "thing";
  return classTitle(subject.class);
}

/** Before the entries are folded in, while what they remove is still there. */
export function labelOf(book: Book, entries: readonly OverlayEntry[]): string {
  const placed = entries.filter(({ op }) => op === "place");
  const main = placed.length > 0 ? placed : entries;
  const verbs = new Set(main.map(verbOf));
  const count = new Set(main.map(keyOf)).size;
  const verb = verbs.size === 1 ? [...verbs][0] : "Change";
  return `${verb} ${count === 1 ? nounOf(book, main[0]) : `${count} things`}`;
}
