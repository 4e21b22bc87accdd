// Packed records to and from values as documents write them.
import { decodeValue, describeValue, encodeValue } from "../formats/values.ts";
import { type ComponentType, type EventType, labelOf, sliceOf } from "./types.ts";

export type RecordValues = Record<string, unknown>;

/** A copy of `base` with `values` written over it. Throws on a value that does not belong. */
export function packRecord(
  type: ComponentType | EventType,
  values: RecordValues,
  base: Uint8Array = type.defaults,
): Uint8Array {
  const record = base.slice();
  for (const [name, value] of Object.entries(values)) {
    const column = type.columns.find((candidate) => candidate.name === name);
    if (!column) {
      const known = type.columns.map((candidate) => candidate.name).join(", ") || "none";
      throw new RangeError(`${type.name} has no field "${name}". Its fields: ${known}.`);
    }
    const bytes = encodeValue(column.layout, value);
    if (!bytes) {
      throw new RangeError(`${labelOf(column)} must be ${describeValue(column.layout.spec)}.`);
    }
    record.set(bytes, column.offset);
  }
  return record;
}

export function unpackRecord(type: ComponentType | EventType, record: Uint8Array): RecordValues {
  return Object.fromEntries(
    type.columns.map((column) => [
      column.name,
      decodeValue(column.layout, sliceOf(record, column)),
    ]),
  );
}
