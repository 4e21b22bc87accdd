import { type Limit, within } from "../limits.ts";
import { invalidModule } from "../refusal.ts";

// A leading U+FEFF is part of a WebAssembly name.
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** A cursor over part of a module. Offsets count from the module's first byte. */
export class Reader {
  readonly bytes: Uint8Array;
  readonly end: number;
  offset: number;

  constructor(bytes: Uint8Array, offset = 0, end = bytes.length) {
    this.bytes = bytes;
    this.offset = offset;
    this.end = end;
  }

  get done(): boolean {
    return this.offset >= this.end;
  }

  peek(): number {
    if (this.done) throw invalidModule("it ends too soon");
    return this.bytes[this.offset];
  }

  byte(): number {
    const value = this.peek();
    this.offset++;
    return value;
  }

  skip(count: number): void {
    if (count > this.end - this.offset) throw invalidModule("it ends too soon");
    this.offset += count;
  }

  /** An unsigned LEB128, which linkers pad to five bytes. */
  u32(): number {
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = this.byte();
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value >>> 0;
    }
    throw invalidModule("a number is too long");
  }

  /** A signed LEB128 of up to 32 bits. */
  s32(): number {
    const start = this.offset;
    const value = this.u32();
    const unusedBits = Math.max(0, 32 - 7 * (this.offset - start));
    return (value << unusedBits) >> unusedBits;
  }

  skipNumber(): void {
    while (this.byte() >= 0x80);
  }

  /** Reads a length, and returns a reader over that many bytes. */
  sized(): Reader {
    const length = this.u32();
    const start = this.offset;
    this.skip(length);
    return new Reader(this.bytes, start, this.offset);
  }

  /** The bytes not yet read. */
  rest(): Uint8Array {
    return this.bytes.subarray(this.offset, this.end);
  }

  name(): string {
    return utf8.decode(this.sized().rest());
  }

  list<T>(limit: Limit, readItem: (reader: Reader) => T): T[] {
    const items: T[] = [];
    for (let left = within(limit, this.u32()); left > 0; left--) items.push(readItem(this));
    return items;
  }
}
