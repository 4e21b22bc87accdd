// Puts a component's saved values into the rows that its carriers have now.

import { equalBytes } from "@noble/curves/utils.js";
import { firstInvalid } from "../../call/bounds.ts";
import type { Group } from "../../entities/group.ts";
import type { Rows } from "../../entities/rows.ts";
import { namespaceOf } from "../../formats/names.ts";
import { isSame } from "../../formats/same-json.ts";
import { LANE_ARRAYS, type ValueLayout } from "../../formats/values.ts";
import { type ColumnType, type ComponentType, labelOf, sliceOf } from "../../vocabulary/types.ts";
import {
  type ComponentRow,
  encodingOf,
  providerOf,
  type SavedField,
  someOf,
  valueIn,
} from "../pieces/component-rows.ts";
import { type Converted, convertValue } from "./convert-value.ts";
import type { Opening } from "./opening.ts";

type Column = ColumnType<ComponentType>;

/** The values that have been given already, which older ones that wake must not replace. */
const filledEntities = (): Map<Column, Set<number>> => new Map();

function isValid({ state }: Opening, layout: ValueLayout, bytes: Uint8Array): boolean {
  const lanes = new LANE_ARRAYS[layout.lane](bytes.slice().buffer);
  return firstInvalid(layout, lanes, bytes.length / layout.bytes, state.entities.nextId) < 0;
}

function hasSameEncoding({ layout }: Column, { encoding }: SavedField): boolean {
  return isSame(encodingOf(layout.spec), encodingOf(encoding));
}

function convert(opening: Opening, column: Column, field: SavedField, position: number): Converted {
  const { layout } = column;
  // An entity's id is not a quantity.
  const isComparable = (layout.spec.type === "entity") === (field.encoding.type === "entity");
  const converted = isComparable ? convertValue(layout, valueIn(field, position)) : undefined;
  const isUsable = converted?.bytes && isValid(opening, layout, converted.bytes);
  return isUsable ? converted : { bytes: undefined, isLossless: false };
}

/**
 * If the class now starts this field with another value, the one that it used to. Entities that
 * still hold that follow their class. A mod's globals never do.
 */
function outdatedStart(
  { state }: Opening,
  { classType }: Group,
  column: Column,
  { start }: SavedField,
): Uint8Array | undefined {
  const record = classType.components.get(column.parent);
  if (!start || !record || classType === state.vocabulary.worldClass) return undefined;
  return equalBytes(start, sliceOf(record, column)) ? undefined : start;
}

/** Gives the positions of the values that the world has not taken whole. */
function fill(
  opening: Opening,
  group: Group,
  column: Column,
  row: ComponentRow,
  field: SavedField,
): number[] {
  const rows = group.components.get(column.parent) as Rows;
  const target = rows.columns[column.index].current.bytes;
  const isAsSaved = hasSameEncoding(column, field) && isValid(opening, column.layout, field.bytes);
  if (isAsSaved && opening.isExact && row.ids.length === rows.count) {
    target.set(field.bytes);
    return [];
  }

  const filled = opening.scratch(filledEntities).get(column) ?? new Set<number>();
  opening.scratch(filledEntities).set(column, filled);
  // Values from a time without the provider give way to the provider's own.
  const isStandIn = row.provider === undefined && "provider" in providerOf(column.parent);
  const outdated = outdatedStart(opening, group, column, field);
  const size = field.bytes.length / row.ids.length;
  const left: number[] = [];
  for (const [position, id] of row.ids.entries()) {
    if (filled.has(id)) {
      left.push(position);
      continue;
    }
    if (!isStandIn) filled.add(id);
    const saved = field.bytes.subarray(position * size, (position + 1) * size);
    if (outdated && equalBytes(saved, outdated)) continue;
    const { bytes, isLossless } = isAsSaved
      ? { bytes: saved, isLossless: true }
      : convert(opening, column, field, position);
    if (bytes) target.set(bytes, rows.rowOf(id) * column.layout.bytes);
    if (!isLossless) left.push(position);
  }
  return left;
}

function report({ findings }: Opening, type: ComponentType, { fields }: ComponentRow): void {
  const mod = namespaceOf(type.name);
  for (const column of type.columns) {
    const field = fields.find(({ name }) => name === column.name);
    if (!field) findings.note(mod, "field-added", `${labelOf(column)} is new.`);
    else if (!hasSameEncoding(column, field)) {
      const [was, now] = [field.encoding.type, column.layout.spec.type];
      const change = was === now ? `is a different ${now}` : `has changed from ${was} to ${now}`;
      findings.note(mod, "field-retyped", `${labelOf(column)} ${change}.`);
    }
  }
  for (const { name } of fields) {
    if (type.columns.some((column) => column.name === name)) continue;
    findings.note(mod, "field-removed", `${type.name}.${name} has gone.`);
  }
}

/** The row's entities are all in the group, and all carry the component. */
export function fillFields(
  opening: Opening,
  group: Group,
  type: ComponentType,
  row: ComponentRow,
): void {
  if (row.ids.length === 0) return;
  if (!opening.isWaking && !opening.isExact) report(opening, type, row);
  // What is left of a field does not add the component to anything.
  const { addedBy: _, ...fragment } = row;
  for (const field of row.fields) {
    const column = type.columns.find(({ name }) => name === field.name);
    const left = column ? fill(opening, group, column, row, field) : [...row.ids.keys()];
    if (left.length === 0) continue;
    const mod = row.provider ?? namespaceOf(type.name);
    opening.setAside(someOf({ ...fragment, fields: [field] }, left), [mod]);
    if (!column || opening.isWaking) continue;
    const label = labelOf(column);
    const say = [`value of ${label} no longer fits.`, `values of ${label} no longer fit.`] as const;
    opening.findings.tally(mod, "value-changed", say, left.length);
  }
}
