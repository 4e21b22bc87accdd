import { layoutOf } from "../formats/values.ts";
import type { Mod } from "../mod/mod.ts";
import { type ComponentType, sliceOf } from "../vocabulary/types.ts";
import { Column } from "./column.ts";

const ID_LAYOUT = layoutOf({ type: "entity" });
const MIN_CAPACITY = 4;

/**
 * One component's values for some entities, contiguous and in ascending order of id. The order is
 * a function of the state alone, so equal states give systems equal rows, whatever their history.
 */
export class Rows {
  readonly type: ComponentType | undefined;
  readonly ids = new Column(ID_LAYOUT);
  readonly columns: Column[];
  /** For a component that the class lacks: the mod that added each row, and pays for it. */
  readonly addedBy = new Map<number, Mod>();
  count = 0;
  #capacity = 0;
  readonly #all: Column[];

  /** Without a type, it lists entities and holds no values. */
  constructor(type?: ComponentType) {
    this.type = type;
    this.columns = type?.columns.map(({ layout }) => new Column(layout)) ?? [];
    this.#all = [this.ids, ...this.columns];
  }

  idAt(row: number): number {
    return this.ids.current.lanes[row];
  }

  /** Its entities, ascending. */
  list(): number[] {
    return [...this.ids.current.lanes.subarray(0, this.count)];
  }

  /** The entity's row, or -1. */
  rowOf(entity: number): number {
    const row = this.#firstAtLeast(entity, 0, this.count);
    return row < this.count && this.idAt(row) === entity ? row : -1;
  }

  /** The first row from `start` whose id is at least `entity`. The nearer it is, the quicker. */
  seek(entity: number, start: number): number {
    const ids = this.ids.current.lanes;
    let low = start;
    let probe = start;
    for (let step = 1; probe < this.count && ids[probe] < entity; step *= 2) {
      low = probe + 1;
      probe += step;
    }
    return this.#firstAtLeast(entity, low, Math.min(probe, this.count));
  }

  /** Adds rows that all hold `record`, in one pass. `entities` are ascending and new. */
  insert(entities: readonly number[], record?: Uint8Array): void {
    const needed = this.count + entities.length;
    if (needed > this.#capacity) this.#resize(Math.max(needed, 2 * this.#capacity, MIN_CAPACITY));
    let end = this.count;
    for (let index = entities.length - 1; index >= 0; index--) {
      const start = this.#firstAtLeast(entities[index], 0, end);
      this.#moveRows(start + index + 1, start, end);
      this.ids.current.lanes[start + index] = entities[index];
      if (record) this.writeRecord(start + index, record);
      end = start;
    }
    this.count = needed;
  }

  /** Those of the ascending `entities` that have a row. It walks the shorter of the two lists. */
  held(entities: ReadonlySet<number>): number[] {
    const held: number[] = [];
    if (entities.size <= this.count) {
      for (const entity of entities) if (this.rowOf(entity) >= 0) held.push(entity);
      return held;
    }
    for (let row = 0; row < this.count; row++) {
      if (entities.has(this.idAt(row))) held.push(this.idAt(row));
    }
    return held;
  }

  /** Removes rows in one pass. `entities` are ascending, and each has a row. */
  remove(entities: readonly number[]): void {
    const doomed = entities.map((entity) => this.rowOf(entity));
    for (const [index, row] of doomed.entries()) {
      this.#moveRows(row - index, row + 1, doomed[index + 1] ?? this.count);
    }
    this.count -= doomed.length;
    // Give memory back, or filling and emptying one class after another would grow without bound.
    const isSparse = this.count * 4 < this.#capacity - MIN_CAPACITY;
    if (isSparse && this.count > 0) this.#resize(2 * this.count);
  }

  readRecord(row: number): Uint8Array {
    const record = new Uint8Array(this.type?.defaults.length ?? 0);
    for (const { index, offset } of this.type?.columns ?? []) {
      record.set(this.columns[index].valueAt(row), offset);
    }
    return record;
  }

  writeRecord(row: number, record: Uint8Array): void {
    for (const column of this.type?.columns ?? []) {
      const { bytes } = this.columns[column.index].current;
      bytes.set(sliceOf(record, column), row * column.layout.bytes);
    }
  }

  #firstAtLeast(entity: number, start: number, end: number): number {
    const ids = this.ids.current.lanes;
    let low = start;
    let high = end;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (ids[middle] < entity) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #moveRows(target: number, start: number, end: number): void {
    if (start < end) for (const column of this.#all) column.moveRows(target, start, end);
  }

  #resize(capacity: number): void {
    for (const column of this.#all) column.resize(capacity, this.count);
    this.#capacity = capacity;
  }
}
