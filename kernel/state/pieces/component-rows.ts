// Components' values, a column for each field. Each says how it is laid out, so it can be read
// without the mod that defined it.
import type { Group } from "../../entities/group.ts";
import type { Rows } from "../../entities/rows.ts";
import type { ValueSpec } from "../../formats/documents.ts";
import { byCodeUnit, CORE_MOD, namespaceOf } from "../../formats/names.ts";
import { lanes, listOf, oneOf, optional, record, refined, whole } from "../../formats/shapes.ts";
import { decodeValue, layoutOf, VALUE_TYPES } from "../../formats/values.ts";
import type { Mod } from "../../mod/mod.ts";
import { type ComponentType, sliceOf } from "../../vocabulary/types.ts";
import { ascendingEntities, name } from "../value-shapes.ts";

/** As much of a field's declaration as decides what its bytes mean. */
export type Encoding = Pick<ValueSpec, "type" | "values" | "maxBytes" | "length">;

export interface SavedField {
  name: string;
  encoding: Encoding;
  /** A value for each of the row's entities. */
  bytes: Uint8Array;
  /** The value that their class started them with. */
  start?: Uint8Array;
}

export interface ComponentRow {
  component: string;
  /** For a `core` name, the mod that provided it. */
  provider?: string;
  /** For a component that the entities' class lacks, the mod that added it. */
  addedBy?: string;
  ids: Uint32Array;
  fields: SavedField[];
}

const MAX_FIELDS = 256;
const MAX_LANES = 1024;
const bytes = lanes<Uint8Array>(Uint8Array);

export const encoding = record<Encoding>({
  type: oneOf(...VALUE_TYPES),
  values: optional(listOf(name, 256)),
  maxBytes: optional(whole(1, MAX_LANES)),
  length: optional(whole(1, MAX_LANES)),
});

const savedField = record<SavedField>({ name, encoding, bytes, start: optional(bytes) });

export const componentRow = refined(
  record<ComponentRow>({
    component: name,
    provider: optional(name),
    addedBy: optional(name),
    ids: ascendingEntities,
    fields: listOf(savedField, MAX_FIELDS),
  }),
  ({ ids, fields }) =>
    fields.every((field) => field.bytes.length === ids.length * layoutOf(field.encoding).bytes),
  "a component whose fields each have one value for each entity",
);

export function encodingOf({ type, values, maxBytes, length }: Encoding): Encoding {
  return {
    type,
    ...(values && { values }),
    ...(maxBytes && { maxBytes }),
    ...(length && { length }),
  };
}

/** For a component or a field. Anything in a mod's own namespace has no need to say. */
export function providerOf(type: { name: string; provider?: Mod }): { provider?: string } {
  const isShared = namespaceOf(type.name) === CORE_MOD;
  return isShared && type.provider ? { provider: type.provider.id } : {};
}

export function valueIn(field: SavedField, position: number): unknown {
  const layout = layoutOf(field.encoding);
  const start = position * layout.bytes;
  return decodeValue(layout, field.bytes.subarray(start, start + layout.bytes));
}

/** The same row, for some of its entities. `positions` ascend. */
export function someOf(row: ComponentRow, positions: number[]): ComponentRow {
  if (positions.length === row.ids.length) return row;
  const fields = row.fields.map((field) => {
    const size = field.bytes.length / row.ids.length;
    const picked = new Uint8Array(positions.length * size);
    for (const [index, position] of positions.entries()) {
      picked.set(field.bytes.subarray(position * size, (position + 1) * size), index * size);
    }
    return { ...field, bytes: picked };
  });
  return { ...row, ids: Uint32Array.from(positions, (position) => row.ids[position]), fields };
}

/** Positions in a list, by what `keyOf` says of each. Undefined leaves one out. */
export function positionsBy<Key>(
  ids: Uint32Array,
  keyOf: (id: number) => Key | undefined,
): Map<Key, number[]> {
  const positions = new Map<Key, number[]>();
  for (const [position, id] of ids.entries()) {
    const key = keyOf(id);
    if (key === undefined) continue;
    if (!positions.has(key)) positions.set(key, []);
    positions.get(key)?.push(position);
  }
  return positions;
}

export function saveRows({ classType }: Group, type: ComponentType, rows: Rows): ComponentRow[] {
  const start = classType.components.get(type);
  if (rows.count === 0 || (start && type.columns.length === 0)) return [];
  const row: ComponentRow = {
    component: type.name,
    ...providerOf(type),
    ids: rows.ids.current.lanes.subarray(0, rows.count) as Uint32Array,
    fields: type.columns.map((column) => ({
      name: column.name,
      encoding: encodingOf(column.layout.spec),
      bytes: rows.columns[column.index].current.bytes.subarray(0, rows.count * column.layout.bytes),
      ...(start && { start: sliceOf(start, column) }),
    })),
  };
  if (start) return [row];
  const byPayer = positionsBy(row.ids, (id) => rows.addedBy.get(id)?.id);
  return [...byPayer]
    .sort(([a], [b]) => byCodeUnit(a, b))
    .map(([addedBy, positions]) => ({ ...someOf(row, positions), addedBy }));
}
