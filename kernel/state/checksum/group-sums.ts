import type { ColumnBuffer } from "../../entities/column.ts";
import type { Group } from "../../entities/group.ts";
import type { Rows } from "../../entities/rows.ts";
import type { LaneArray } from "../../formats/values.ts";
import { mix, mixText } from "./mixing.ts";

/** About this many rows can be summed in order in the time that it takes to find and sum one. */
const ROWS_FOR_ONE_FOUND = 4;

/** Whole numbers that hold all of a column's bits. */
function unitsOf({ words, lanes }: ColumnBuffer): LaneArray {
  return words ?? (lanes instanceof Float64Array ? new Int32Array(lanes.buffer) : lanes);
}

/** One component's rows. Each row's sum is kept, so that a changed row costs only itself. */
class RowSums {
  total = 0;
  readonly rows: Rows;
  readonly #seed: number;
  readonly #sums: Int32Array;
  #rewrites = -1;

  constructor(rows: Rows, seed: number) {
    this.rows = rows;
    this.#seed = seed;
    this.#sums = new Int32Array(rows.count);
  }

  /** Sums every row again if told to, or if a whole column has been written. */
  follow(isForced: boolean): void {
    const { columns, count } = this.rows;
    let rewrites = 0;
    for (let index = 0; index < columns.length; index++) rewrites += columns[index].version;
    if (isForced || rewrites !== this.#rewrites) this.sumAgain(0, count);
    this.#rewrites = rewrites;
  }

  sumAgain(start: number, end: number): void {
    const { ids, columns } = this.rows;
    const sums = this.#sums;
    let { total } = this;
    for (let row = start; row < end; row++) {
      total = (total - sums[row]) | 0;
      sums[row] = mix(this.#seed, ids.current.lanes[row]);
    }
    for (let index = 0; index < columns.length; index++) {
      const { current, layout } = columns[index];
      const units = unitsOf(current);
      const unitsInRow = layout.bytes / units.BYTES_PER_ELEMENT;
      for (let row = start, unit = start * unitsInRow; row < end; row++) {
        let sum = sums[row];
        for (let left = unitsInRow; left > 0; left--) sum = mix(sum, units[unit++]);
        sums[row] = sum;
      }
    }
    for (let row = start; row < end; row++) total = (total + sums[row]) | 0;
    this.total = total;
  }
}

/** A group's members and components. */
export class GroupSums {
  readonly group: Group;
  readonly #changed: number[] = [];
  #version = -1;
  #components: RowSums[] = [];
  #members = 0;

  constructor(group: Group) {
    this.group = group;
  }

  noteChanged(entity: number): void {
    this.#changed.push(entity);
  }

  take(): number {
    if (this.#version !== this.group.version) this.#startAgain();
    const changed = this.#changed;
    const isWhole = changed.length * ROWS_FOR_ONE_FOUND > this.group.members.count;
    for (let index = 0; !isWhole && index < changed.length; index++) this.#sumAgain(changed[index]);
    if (changed.length > 0) changed.length = 0;
    let total = this.#members;
    for (let index = 0; index < this.#components.length; index++) {
      this.#components[index].follow(isWhole);
      total = (total + this.#components[index].total) | 0;
    }
    return total;
  }

  /** Rows have been added or removed, so the others have moved. */
  #startAgain(): void {
    const { owner, classType, members, components, version } = this.group;
    const seed = mixText(mixText(0, owner.id), classType.id);
    const hashed = [...components].filter(([type]) => !type.document.cosmetic);
    const memberSums = new RowSums(members, seed);
    memberSums.follow(true);
    this.#members = memberSums.total;
    this.#components = hashed.map(([type, rows]) => new RowSums(rows, mixText(seed, type.name)));
    this.#version = version;
    this.#changed.length = 0;
  }

  #sumAgain(entity: number): void {
    const { members } = this.group;
    const memberRow = members.rowOf(entity);
    for (let index = 0; index < this.#components.length; index++) {
      const sums = this.#components[index];
      const row = sums.rows.count === members.count ? memberRow : sums.rows.rowOf(entity);
      if (row >= 0) sums.sumAgain(row, row + 1);
    }
  }
}
