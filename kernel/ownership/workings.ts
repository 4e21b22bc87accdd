// A vehicle's workings: the numbers, such as its wheels' speeds, that its deterministic systems keep
// from tick to tick. They travel as one list, which has no way to name any other value.
import { firstInvalid } from "../call/bounds.ts";
import type { WorldState } from "../state/world-state.ts";
import type { ColumnType, ComponentType } from "../vocabulary/types.ts";

type Column = ColumnType<ComponentType>;

/** The `float` and `floats` fields of its components that a deterministic system writes. */
export function workingColumns({ systems, entities }: WorldState, entity: number): Column[] {
  const written = systems.flatMap((system) => (system.isDeterministic ? [...system.writes] : []));
  return [...new Set(written)]
    .filter((type) => entities.has(entity, type))
    .flatMap(({ columns }) => columns)
    .filter(({ layout: { spec } }) => spec.type === "float" || spec.type === "floats");
}

/** Each column's share of the list. */
export function split(columns: readonly Column[], workings: Float32Array): Float32Array[] {
  let end = 0;
  return columns.map(({ layout }) => {
    end += layout.lanes;
    return workings.subarray(end - layout.lanes, end);
  });
}

function lengthOf(columns: readonly Column[]): number {
  return columns.reduce((sum, { layout }) => sum + layout.lanes, 0);
}

function bytesOf({ buffer, byteOffset, byteLength }: Float32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export function workingsOf(state: WorldState, entity: number): Float32Array {
  const columns = workingColumns(state, entity);
  const workings = new Float32Array(lengthOf(columns));
  for (const [index, lanes] of split(columns, workings).entries()) {
    bytesOf(lanes).set(state.entities.value(entity, columns[index]) as Uint8Array);
  }
  return workings;
}

/** It does nothing unless the list fits the entity, and every value is within its bounds. */
export function setWorkings(state: WorldState, entity: number, workings: Float32Array): void {
  const { entities } = state;
  const columns = workingColumns(state, entity);
  if (workings.length !== lengthOf(columns)) return;
  const values = split(columns, workings);
  if (columns.some(({ layout }, at) => firstInvalid(layout, values[at], 1, 0) >= 0)) return;
  for (const [at, column] of columns.entries()) {
    entities.setValue(entity, column, bytesOf(values[at]));
  }
}
