// The kernel trusts its host to name only mods and classes that it has. A recording may name others:
// it may have been edited, or be playing without one of its mods.
import type { EntryOf, OverlayEntry } from "../../../kernel/formats/documents.ts";
import { isParam, MAX_KEYVALUE_ITEMS } from "../../../kernel/formats/params.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { Catalogue } from "../../packages/catalogue/catalogue.ts";
import { own } from "../../packages/documents/pointer.ts";
import type { World } from "../world.ts";
import type { WorldInput } from "../world-input.ts";

type Placement = NonNullable<EntryOf<"modify">["set"]>;

function placementFits({ class: classId, kv = {} }: Placement, catalogue: Catalogue): boolean {
  if (classId === undefined) return Object.keys(kv).length === 0;
  const resolved = catalogue.resolvedClass(classId);
  if (!resolved || catalogue.get(classId, "class")?.abstract) return false;
  return Object.entries(kv).every(([name, value]) => {
    const spec = own(resolved.keyvalues, name);
    if (!spec) return name === "build";
    const items = spec.array ? value : [value];
    if (!Array.isArray(items) || items.length > MAX_KEYVALUE_ITEMS) return false;
    return items.every((item) => isParam(spec.type, item));
  });
}

function entryFits(entry: OverlayEntry, { layers }: WorldState, catalogue: Catalogue): boolean {
  if (entry.op === "place") return placementFits(entry, catalogue);
  if (entry.op !== "modify" || !entry.set) return true;
  const target = layers.instance(entry.target)?.entry;
  const classId = target?.op === "place" ? target.class : undefined;
  const changed = { class: classId, ...entry.set };
  // An entry for something that is not there has no effect.
  return changed.class === undefined || placementFits(changed, catalogue);
}

/** One that does not fit is left out, and the playback then diverges if it mattered. */
export function inputFits(input: WorldInput, { state, instances, modSet }: World): boolean {
  if ("mod" in input) return state.mods.find(input.mod) !== undefined;
  if (
    input.kind !== "change-layer" &&
    input.kind !== "revise-layer" &&
    input.kind !== "append-canon"
  )
    return true;
  const addressee = input.instance === undefined ? state : instances.get(input.instance)?.state;
  if (!addressee) return false;
  const fits = ({ entry }: { entry?: OverlayEntry }): boolean =>
    !entry || entryFits(entry, addressee, modSet.catalogue);
  // A revision's author may be enrolled in the same tick, so the kernel checks that.
  if (input.kind === "revise-layer") return input.revisions.every(fits);
  if (input.kind === "append-canon") return input.rows.every(fits);
  return state.mods.find(input.change.author) !== undefined && fits(input.change);
}
