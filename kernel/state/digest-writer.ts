import { sha256 } from "@noble/hashes/sha2.js";

const encoder = new TextEncoder();

/** Gathers small values for one SHA-256. Numbers are little-endian, and texts carry their length. */
export class DigestWriter {
  #bytes = new Uint8Array(256);
  #length = 0;

  u32(value: number): this {
    this.#reserve(4);
    for (let shift = 0; shift < 32; shift += 8) this.#bytes[this.#length++] = value >>> shift;
    return this;
  }

  /** Bytes whose length the reader would know. */
  raw(bytes: Uint8Array, start = 0, length = bytes.length): this {
    this.#reserve(length);
    for (let index = start; index < start + length; index++) {
      this.#bytes[this.#length++] = bytes[index];
    }
    return this;
  }

  lanes({ buffer, byteOffset, byteLength }: ArrayBufferView): this {
    return this.raw(new Uint8Array(buffer, byteOffset, byteLength));
  }

  sized(bytes: Uint8Array): this {
    return this.u32(bytes.length).raw(bytes);
  }

  text(text: string): this {
    return this.sized(encoder.encode(text));
  }

  digest(): Uint8Array {
    return sha256(this.#bytes.subarray(0, this.#length));
  }

  #reserve(length: number): void {
    if (this.#length + length <= this.#bytes.length) return;
    const grown = new Uint8Array(2 * (this.#length + length));
    grown.set(this.#bytes);
    this.#bytes = grown;
  }
}
