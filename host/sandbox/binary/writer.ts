import { op } from "./opcodes.ts";

const utf8 = new TextEncoder();
const SIZE_FIELD_BYTES = 5;

/** A growing buffer of WebAssembly's binary encodings. */
export class Writer {
  #buffer = new Uint8Array(1024);
  length = 0;

  /** Valid until the next write. */
  view(): Uint8Array<ArrayBuffer> {
    return this.#buffer.subarray(0, this.length);
  }

  byte(value: number): this {
    this.#reserve(1);
    this.#buffer[this.length++] = value;
    return this;
  }

  bytes(values: ArrayLike<number>): this {
    this.#reserve(values.length);
    this.#buffer.set(values, this.length);
    this.length += values.length;
    return this;
  }

  u32(value: number): this {
    let rest = value;
    for (; rest >= 0x80; rest >>>= 7) this.byte((rest & 0x7f) | 0x80);
    return this.byte(rest);
  }

  /** A signed LEB128 of any safe integer. */
  signed(value: number): this {
    let rest = value;
    for (; rest < -0x40 || rest >= 0x40; rest = Math.floor(rest / 0x80)) {
      this.byte((rest & 0x7f) | 0x80);
    }
    return this.byte(rest & 0x7f);
  }

  name(text: string): this {
    const encoded = utf8.encode(text);
    return this.u32(encoded.length).bytes(encoded);
  }

  list<T>(items: readonly T[], writeItem: (item: T) => void): this {
    this.u32(items.length);
    for (const item of items) writeItem(item);
    return this;
  }

  /** Prefixes what `write` writes with its size, padded so that no offset moves afterwards. */
  sized(write: () => void): this {
    const field = this.length;
    this.bytes([0x80, 0x80, 0x80, 0x80, 0x00]);
    write();
    const size = this.length - field - SIZE_FIELD_BYTES;
    for (let i = 0; i < SIZE_FIELD_BYTES; i++) this.#buffer[field + i] |= (size >>> (7 * i)) & 0x7f;
    return this;
  }

  /** An instruction, with its index immediate if it has one. */
  op(opcode: number, index?: number): this {
    this.byte(opcode);
    return index === undefined ? this : this.u32(index);
  }

  i32Const(value: number): this {
    return this.byte(op.i32Const).signed(value);
  }

  i64Const(value: number): this {
    return this.byte(op.i64Const).signed(value);
  }

  #reserve(count: number): void {
    if (this.length + count <= this.#buffer.length) return;
    const grown = new Uint8Array(2 * (this.length + count));
    grown.set(this.view());
    this.#buffer = grown;
  }
}
