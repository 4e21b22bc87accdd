import { LANE_ARRAYS, type LaneArray, type ValueLayout } from "../formats/values.ts";

/** One allocation, seen as bytes and as lanes. */
export class ColumnBuffer {
  readonly bytes: Uint8Array;
  readonly lanes: LaneArray;
  /** The bits of 32-bit floats. */
  readonly words: Int32Array | undefined;
  #prefix: Uint8Array;

  constructor(layout: ValueLayout, capacity: number) {
    const buffer = new ArrayBuffer(layout.bytes * capacity);
    this.bytes = new Uint8Array(buffer);
    this.lanes = new LANE_ARRAYS[layout.lane](buffer);
    this.words = layout.lane === "f32" ? new Int32Array(buffer) : undefined;
    this.#prefix = this.bytes;
  }

  /** The first bytes. The view is kept, so a steady row count makes no garbage. */
  prefix(byteLength: number): Uint8Array {
    if (this.#prefix.length !== byteLength) this.#prefix = this.bytes.subarray(0, byteLength);
    return this.#prefix;
  }
}

/** One field's values for a run of rows. A call writes a draft, and committing swaps it in. */
export class Column {
  readonly layout: ValueLayout;
  current: ColumnBuffer;
  /** True between a call's first write and its end. */
  drafted = false;
  /** Counts the drafts that have been swapped in. */
  version = 0;
  #draft: ColumnBuffer | undefined;
  #capacity = 0;

  constructor(layout: ValueLayout) {
    this.layout = layout;
    this.current = new ColumnBuffer(layout, 0);
  }

  /** Holds stale values until it is written. */
  get draft(): ColumnBuffer {
    this.#draft ??= new ColumnBuffer(this.layout, this.#capacity);
    return this.#draft;
  }

  adoptDraft(): void {
    const previous = this.current;
    this.current = this.draft;
    this.#draft = previous;
    this.version = (this.version + 1) & 0xfff_ffff;
  }

  /** Changes how many rows fit, keeping the first `count`. */
  resize(capacity: number, count: number): void {
    const resized = new ColumnBuffer(this.layout, capacity);
    resized.bytes.set(this.current.prefix(count * this.layout.bytes));
    this.current = resized;
    this.#draft = undefined;
    this.#capacity = capacity;
  }

  /** A view of one row's value, valid until the next change. */
  valueAt(row: number): Uint8Array {
    const { bytes } = this.layout;
    return this.current.bytes.subarray(row * bytes, (row + 1) * bytes);
  }

  moveRows(target: number, start: number, end: number): void {
    const { bytes } = this.layout;
    this.current.bytes.copyWithin(target * bytes, start * bytes, end * bytes);
  }
}
