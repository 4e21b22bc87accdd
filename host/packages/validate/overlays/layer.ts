import type { EntryOf, OverlayEntry } from "../../../../kernel/formats/documents.ts";
import type { Definition } from "../documents/definition.ts";
import type { Place } from "../place.ts";
import type { View } from "../view.ts";

export type Entry<Op extends OverlayEntry["op"] = OverlayEntry["op"]> = View<EntryOf<Op>>;

export const GENERATED = "gen";

/** One list of overlay entries, and the document that holds it. */
export interface Layer {
  definition: Definition;
  entries: Entry[];
}

export function is<Op extends OverlayEntry["op"]>(entry: Place, ...ops: Op[]): entry is Entry<Op> {
  return ops.includes((entry as Entry).value.op as Op);
}

/** What comes before the `#` in the ids of a document's instances. */
export function prefixOf(definition: Definition): string | undefined {
  return definition.kind === "base" ? GENERATED : definition.value.id;
}

export function entryListsOf(definition: Definition): Entry[][] {
  if (definition.kind === "overlay" || definition.kind === "base") {
    return [(definition as Definition<"overlay">).items("entries")];
  }
  if (definition.kind !== "mission") return [];
  const mission = definition as Definition<"mission">;
  return [mission.items("layer"), mission.items("consequences")];
}

export function layersOf(definition: Definition): Layer[] {
  return entryListsOf(definition).map((entries) => ({ definition, entries }));
}
