// Little-endian numbers, varints and runs of bits. A run of bits is padded to a whole byte.
import { WireError } from "./wire-error.ts";

/** A varint holds 49 bits at most, so that it is always a safe integer. */
const MAX_VARINT_BYTES = 7;

export class ByteWriter {
  length = 0;
  #bytes = new Uint8Array(256);
  #view = new DataView(this.#bytes.buffer);
  /** How many bits of the last byte are still free. */
  #spareBits = 0;

  u8(value: number): void {
    const at = this.#claim(1);
    this.#bytes[at] = value;
  }

  u16(value: number): void {
    const at = this.#claim(2);
    this.#view.setUint16(at, value, true);
  }

  u32(value: number): void {
    const at = this.#claim(4);
    this.#view.setUint32(at, value, true);
  }

  f32(value: number): void {
    const at = this.#claim(4);
    this.#view.setFloat32(at, value, true);
  }

  varint(value: number): void {
    let rest = value;
    for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) this.u8((rest & 0x7f) | 0x80);
    this.u8(rest);
  }

  signed(value: number): void {
    this.varint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  /** The low `count` bits, at most 24, lowest first. */
  bits(value: number, count: number): void {
    let rest = value & ((1 << count) - 1);
    let left = count;
    let spare = this.#spareBits;
    if (spare > 0) this.#bytes[this.length - 1] |= rest << (8 - spare);
    while (left > spare) {
      left -= spare;
      rest >>>= spare;
      this.u8(rest);
      spare = 8;
    }
    this.#spareBits = spare - left;
  }

  /** Ends a run of bits. */
  align(): void {
    this.#spareBits = 0;
  }

  bytes(bytes: Uint8Array): void {
    const at = this.#claim(bytes.length);
    this.#bytes.set(bytes, at);
  }

  /** With their number in front. */
  counted(bytes: Uint8Array): void {
    this.varint(bytes.length);
    this.bytes(bytes);
  }

  /** A copy of all that was written. The writer is then empty. */
  take(): Uint8Array {
    const bytes = this.#bytes.slice(0, this.length);
    this.length = 0;
    this.#spareBits = 0;
    return bytes;
  }

  #claim(count: number): number {
    const at = this.length;
    this.length += count;
    this.#spareBits = 0;
    if (this.length > this.#bytes.length) {
      const grown = new Uint8Array(2 * this.length);
      grown.set(this.#bytes);
      this.#bytes = grown;
      this.#view = new DataView(grown.buffer);
    }
    return at;
  }
}

/** Throws `WireError` rather than read past the end. */
export class ByteReader {
  position = 0;
  readonly source: Uint8Array;
  readonly #view: DataView;
  #spareBits = 0;

  constructor(source: Uint8Array) {
    this.source = source;
    this.#view = new DataView(source.buffer, source.byteOffset, source.length);
  }

  get isDone(): boolean {
    return this.position === this.source.length;
  }

  u8(): number {
    return this.source[this.#pass(1)];
  }

  u16(): number {
    return this.#view.getUint16(this.#pass(2), true);
  }

  u32(): number {
    return this.#view.getUint32(this.#pass(4), true);
  }

  f32(): number {
    const value = this.#view.getFloat32(this.#pass(4), true);
    if (!Number.isFinite(value)) throw new WireError("A number is not finite.");
    return value;
  }

  varint(max = Number.MAX_SAFE_INTEGER): number {
    let value = 0;
    for (let count = 0, weight = 1; count < MAX_VARINT_BYTES; count++, weight *= 0x80) {
      const byte = this.u8();
      value += (byte & 0x7f) * weight;
      if (value > max) break;
      if (byte < 0x80) return value;
    }
    throw new WireError("A number is too large.");
  }

  signed(): number {
    const folded = this.varint();
    return folded % 2 === 0 ? folded / 2 : -(folded + 1) / 2;
  }

  bits(count: number): number {
    let have = this.#spareBits;
    let value = have > 0 ? this.source[this.position - 1] >>> (8 - have) : 0;
    for (; have < count; have += 8) value |= this.u8() << have;
    this.#spareBits = have - count;
    return value & ((1 << count) - 1);
  }

  align(): void {
    this.#spareBits = 0;
  }

  /** In two's complement. */
  signedBits(count: number): number {
    return (this.bits(count) << (32 - count)) >> (32 - count);
  }

  /** A view of the source. */
  bytes(count: number): Uint8Array {
    const at = this.#pass(count);
    return this.source.subarray(at, at + count);
  }

  counted(): Uint8Array {
    return this.bytes(this.varint());
  }

  #pass(count: number): number {
    const at = this.position;
    if (count > this.source.length - at) throw new WireError("The message ends too soon.");
    this.position += count;
    this.#spareBits = 0;
    return at;
  }
}
