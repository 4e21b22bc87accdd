// Which of a mission's entries it may apply. `check` refuses the rest, but parameters and a
// changing world are beyond it.
import type { OverlayEntry } from "../formats/documents.ts";
import { keyOf } from "../overlays/change.ts";
import type { WorldState } from "../state/world-state.ts";

/** The instances and registry entries that an entry changes, apart from one that it makes. */
function keysChangedBy(entry: OverlayEntry): string[] {
  if (entry.op === "place") return [];
  if (entry.op !== "weld" && entry.op !== "link") return [keyOf(entry)];
  return [entry.a, entry.b].filter((end) => end !== "@world");
}

/** A new policy would have the sweeper undo the owner's own placement, for good. */
function changesPolicy(entry: OverlayEntry): boolean {
  return entry.op === "modify" && (!!entry.set?.reset || !!entry.unset?.includes("reset"));
}

/**
 * For each entry that reaches beyond what the entries make and what `holds`, the key that it
 * reaches.
 */
export function trespassesIn(
  { layers }: WorldState,
  entries: readonly OverlayEntry[],
  holds: (key: string) => boolean,
): Map<OverlayEntry, string> {
  const made = new Set(entries.flatMap((entry) => ("iid" in entry ? entry.iid : [])));
  const trespasses = new Map<OverlayEntry, string>();
  for (const entry of entries) {
    const isBeyond = (key: string): boolean =>
      !made.has(key) && (changesPolicy(entry) || !holds(layers.currentKey(key)));
    const key = keysChangedBy(entry).find(isBeyond);
    if (key !== undefined) trespasses.set(entry, key);
  }
  return trespasses;
}
