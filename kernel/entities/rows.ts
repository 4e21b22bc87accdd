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

  /** The entity's row, or -1. */
  rowOf(entity: number): number {
    const row = this.#firstAtLeast(entity, this.count);
    return row < this.count && this.idAt(row) === entity ? row : -1;
  }

  /** Adds rows that all hold `record`, in one pass. `entities` are ascending and new. */
  insert(entities: readonly number[], record?: Uint8Array): void {
    const needed = this.count + entities.length;
    if (needed > this.#capacity) this.#resize(Math.max(needed, 2 * this.#capacity, MIN_CAPACITY));
    let end = this.count;
    for (let index = entities.length - 1; index >= 0; index--) {
      const start = this.#firstAtLeast(entities[index], end);
      this.#moveRows(start + index + 1, start, end);
      this.ids.current.lanes[start + index] = entities[index];
      if (record) this.writeRecord(start + index, record);
      end = start;
    }
    this.count = needed;
  }

  /** Removes those of the ascending `entities` that have a row, in one pass. */
  remove(entities: readonly number[]): void {
    const doomed = entities.map((entity) => this.rowOf(entity)).filter((row) => row >= 0);
    for (const [index, row] of doomed.entries()) {
      this.#moveRows(row - index, row + 1, doomed[index + 1] ?? this.count);
    }
    this.count -= doomed.length;
    // Give memory back, or filling and emptying one class after another would grow without bound.
    if (this.count * 4 < this.#capacity - MIN_CAPACITY) this.#resize(2 * this.count);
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

  /** Copies of the ids and then of each column. */
  save(): Uint8Array[] {
    return this.#all.map(({ current, layout }) =>
      current.bytes.slice(0, this.count * layout.bytes),
    );
  }

  load(saved: readonly Uint8Array[]): void {
    this.count = 0;
    this.#resize(saved[0].length / ID_LAYOUT.bytes);
    this.count = this.#capacity;
    for (const [index, column] of this.#all.entries()) column.current.bytes.set(saved[index]);
  }

  #firstAtLeast(entity: number, end: number): number {
    const ids = this.ids.current.lanes;
    let low = 0;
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
