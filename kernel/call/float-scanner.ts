// Checks a long column of floats four at a time. JavaScript has no SIMD, and its loop would take a third
// of the tick of a system that moves 10,000 entities.
import type { ValueLayout } from "../formats/values.ts";
import { sliceView } from "./slice-view.ts";

/** float-scanner.wat, assembled. A test checks that, and prints what to put here if it changes. */
export const SCANNER_BASE64 =
  "AGFzbQEAAAABCAFgA399fQF/AwIBAAUEAQEBAQcWAgZtZW1vcnkCAAlhbGxXaXRoaW4AAApEAUICAX8Ce0F//REhBQNAIAP9AAQAIQQgBSAEIAH9E/1GIAQgAv0T/UX9Tv1OIQUgA0EQaiEDIAMgAEkNAAsgBf2jAQs=";

/** Under this, a loop is done before the copy would be. */
const MIN_BYTES = 256;
/** Small enough to be in the processor's nearest cache still, when it is scanned. */
const CHUNK_BYTES = 16_384;
const VECTOR_LANES = 4;

interface Exports {
  memory: WebAssembly.Memory;
  allWithin(bytes: number, min: number, max: number): number;
}

export class FloatScanner {
  static #shared: FloatScanner | undefined;
  readonly #allWithin: Exports["allWithin"];
  readonly #bytes: Uint8Array;
  readonly #floats: Float32Array;

  /** One serves every world, since a page can hold only so many memories. */
  static shared(): FloatScanner {
    FloatScanner.#shared ??= new FloatScanner();
    return FloatScanner.#shared;
  }

  private constructor() {
    const code = Uint8Array.from(atob(SCANNER_BASE64), (byte) => byte.charCodeAt(0));
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code));
    const { memory, allWithin } = exports as unknown as Exports;
    this.#allWithin = allWithin;
    this.#bytes = new Uint8Array(memory.buffer);
    this.#floats = new Float32Array(memory.buffer);
  }

  /** Whether the first `count` values are floats within the layout's bounds. False means "look". */
  isSurelyValid(layout: ValueLayout, values: Uint8Array, count: number): boolean {
    const { lane, spec, min, max } = layout;
    const total = count * layout.bytes;
    if (lane !== "f32" || spec.type === "quat" || total < MIN_BYTES) return false;
    for (let start = 0; start < total; start += CHUNK_BYTES) {
      const length = Math.min(CHUNK_BYTES, total - start);
      this.#bytes.set(sliceView(values, start / CHUNK_BYTES, start, length));
      // The last vector may reach past the chunk, so it is filled out with the chunk's first value.
      for (let index = length / 4; index % VECTOR_LANES !== 0; index++) {
        this.#floats[index] = this.#floats[0];
      }
      if (!this.#allWithin(length, min, max)) return false;
    }
    return true;
  }
}
