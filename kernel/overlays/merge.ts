// What a key's changes come to, when each is applied over those before it.
import type { EntryOf } from "../formats/documents.ts";
import type { Change } from "./change.ts";

type Modifiable = NonNullable<EntryOf<"modify">["set"]>;

/** An instance, a weld or a link, as the layers leave it. */
export interface Merged {
  /** The change that made it, whose author owns it. */
  origin: Change;
  entry: EntryOf<"place" | "weld" | "link">;
}

/** Each keyvalue is a field of its own, so changing one keeps the rest. `unset` comes first. */
export function modified<Target extends Modifiable>(
  target: Target,
  change: EntryOf<"modify">,
): Target {
  const { set = {}, unset = [] } = change;
  const kept = { ...target };
  for (const field of unset) delete kept[field];
  return { ...kept, ...set, ...(set.kv && { kv: { ...kept.kv, ...set.kv } }) };
}

/** `changes` are in merge order. Undefined if nothing made the instance, or it has been removed. */
export function mergeInstance(changes: readonly Change[]): Merged | undefined {
  let merged: Merged | undefined;
  for (const change of changes) {
    const { entry } = change;
    if (entry.op === "place" || entry.op === "weld" || entry.op === "link") {
      merged = { origin: change, entry };
    } else if (entry.op === "remove") {
      merged = undefined;
    } else if (entry.op === "modify" && merged?.entry.op === "place") {
      merged = { origin: merged.origin, entry: modified(merged.entry, entry) };
    }
  }
  return merged;
}
