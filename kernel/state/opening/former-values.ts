// What a migration may ask: the value that a field had under the mod's earlier version.
import { firstNotBefore } from "../../collections/sorted-list.ts";
import { namespaceOf } from "../../formats/names.ts";
import { decodeValue } from "../../formats/values.ts";
import type { Mod } from "../../mod/mod.ts";
import type { DormantRow } from "../piece.ts";
import { type ComponentRow, type SavedField, valueIn } from "../pieces/component-rows.ts";
import { components } from "../pieces/components.ts";
import type { WorldState } from "../world-state.ts";

interface Leftover {
  row: ComponentRow;
  field: SavedField;
  sinceTick: number;
}

const indexes = new WeakMap<DormantRow[], Map<string, Leftover[]>>();

/** By label, in the order that they were set aside, which is the most recent first. */
function indexOf(dormant: DormantRow[]): Map<string, Leftover[]> {
  const index = new Map<string, Leftover[]>();
  for (const { piece, row: saved, sinceTick } of dormant) {
    const row = saved as ComponentRow;
    for (const field of piece === components.name ? row.fields : []) {
      const label = `${row.component}.${field.name}`;
      if (!index.has(label)) index.set(label, []);
      index.get(label)?.push({ row, field, sinceTick });
    }
  }
  return index;
}

/**
 * `label` is as in `chippy:portion.left`. Undefined if the entity had no such value, or the
 * component is not the mod's. `onSearch` is told how many lists will be searched.
 */
export function formerValue(
  state: WorldState,
  mod: Mod,
  { entity, label }: { entity: number; label: string },
  onSearch: (lists: number) => void,
): unknown {
  const { dormant, vocabulary, entities } = state;
  if (!indexes.has(dormant)) indexes.set(dormant, indexOf(dormant));
  const leftovers = indexes.get(dormant)?.get(label) ?? [];
  onSearch(leftovers.length);
  for (const { row, field, sinceTick } of leftovers) {
    const isOwn = (row.provider ?? namespaceOf(row.component)) === mod.id;
    // An older one has been through a migration already.
    if (!isOwn || sinceTick < mod.dataTick) continue;
    const position = firstNotBefore(row.ids, (id) => id < entity);
    if (row.ids[position] === entity) return valueIn(field, position);
  }
  // Then the field still holds it.
  const column = vocabulary.columns.find(label);
  const bytes = column?.parent.provider === mod && entities.value(entity, column);
  return column && bytes ? decodeValue(column.layout, bytes) : undefined;
}
