import type { OverlayEntry } from "../../../kernel/formats/documents.ts";

/** Every string in the entries: classes, and what keyvalues and wires name. */
export function textsIn(entries: readonly OverlayEntry[]): Set<string> {
  const texts = new Set<string>();
  JSON.stringify(entries, (_, value) => {
    if (typeof value === "string") texts.add(value);
    return value;
  });
  return texts;
}
