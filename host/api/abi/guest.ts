// The trust boundary for data: every pointer and length from a mod is checked here.

import { withCommas } from "../../../kernel/formats/figures.ts";
import { invalid } from "../../../kernel/mod/fault.ts";
import type { ListSource } from "./declaration.ts";
import { TextCache } from "./text-cache.ts";
import { ViewCache } from "./view-cache.ts";

/** A list costs one fuel for this many bytes, in either direction. */
export const LIST_BYTES_PER_FUEL = 4;
export const FUEL_PER_STRING_BYTE = 4;

const encoder = new TextEncoder();

/** What the glue needs from a running instance. */
export interface GuestInstance {
  memory: WebAssembly.Memory;
  /** Present whenever the module imports a function that returns a list or a string. */
  realloc(old: number, oldSize: number, alignment: number, size: number): number;
  charge(fuel: number): void;
}

type NumberList = Uint8Array | Uint32Array | Int32Array | Float32Array;

/** A memory's buffer, seen in each way that the glue needs. Growing the memory ends it. */
class Windows {
  readonly bytes: Uint8Array;
  readonly words: Uint32Array;
  readonly floats: Float32Array;
  readonly byteLists: ViewCache<Uint8Array>;
  readonly wordLists: ViewCache<Uint32Array>;
  readonly floatLists: ViewCache<Float32Array>;

  constructor(buffer: ArrayBufferLike) {
    this.bytes = new Uint8Array(buffer);
    this.words = new Uint32Array(buffer);
    this.floats = new Float32Array(buffer);
    this.byteLists = new ViewCache<Uint8Array>(Uint8Array, buffer);
    this.wordLists = new ViewCache<Uint32Array>(Uint32Array, buffer);
    this.floatLists = new ViewCache<Float32Array>(Float32Array, buffer);
  }
}

const NO_MEMORY = new Windows(new ArrayBuffer(0));

/** Moves values across the boundary for one instance, as the canonical ABI lays them out. */
export class Guest {
  /** Set as soon as the instance exists, which is before any of its code runs. */
  instance!: GuestInstance;
  readonly #texts = new TextCache();
  #memory = NO_MEMORY;
  #allocating = false;

  /** Begins a host function. */
  enter(fuel: number): void {
    // The host is part-way through another function, and holds state that a second would disturb.
    if (this.#allocating) throw invalid("cabi_realloc may not call the host.");
    this.instance.charge(fuel);
  }

  /** Restarts an error's stack here, or our own frames would crowd out the mod's. */
  failed(error: unknown): unknown {
    if (error instanceof Error && error.name === "ModFault") {
      Error.captureStackTrace?.(error, this.failed);
    }
    return error;
  }

  liftBytes(pointer: number, length: number): Uint8Array {
    return this.#checkList(pointer, length, 1).byteLists.at(pointer >>> 0, length >>> 0);
  }

  liftU32s(pointer: number, length: number): Uint32Array {
    return this.#checkList(pointer, length, 4).wordLists.at(pointer >>> 0, length >>> 0);
  }

  liftF32s(pointer: number, length: number): Float32Array {
    return this.#checkList(pointer, length, 4).floatLists.at(pointer >>> 0, length >>> 0);
  }

  liftString(pointer: number, length: number): string {
    const start = pointer >>> 0;
    const byteLength = length >>> 0;
    const { bytes } = this.#check(start, byteLength, 1);
    this.instance.charge(byteLength * FUEL_PER_STRING_BYTE);
    try {
      return this.#texts.decode(bytes, start, byteLength);
    } catch {
      throw invalid("it passed a string that is not UTF-8.");
    }
  }

  lowerList(list: NumberList | ListSource, elementBytes: number, resultPointer: number): void {
    const byteLength = list.length * elementBytes;
    this.instance.charge(Math.ceil(byteLength / LIST_BYTES_PER_FUEL));
    const pointer = this.#allocate(byteLength, elementBytes);
    if (list instanceof Float32Array || list instanceof Uint32Array) {
      // With no view of either: asking a short list for its buffer costs more than all the rest.
      const { floats, words } = this.#check(pointer, byteLength, elementBytes);
      (list instanceof Float32Array ? floats : words).set(list, pointer >>> 2);
    } else {
      const target = this.#check(pointer, byteLength, elementBytes).byteLists.at(
        pointer,
        byteLength,
      );
      if (!ArrayBuffer.isView(list)) list.fill(target);
      else if (list instanceof Uint8Array) target.set(list);
      else target.set(new Uint8Array(list.buffer, list.byteOffset, byteLength));
    }
    this.#storePair(resultPointer >>> 0, pointer, list.length);
  }

  lowerString(text: string, resultPointer: number): void {
    this.instance.charge(text.length * FUEL_PER_STRING_BYTE);
    this.lowerList(encoder.encode(text), 1, resultPointer);
  }

  lowerStrings(texts: readonly string[], resultPointer: number): void {
    const pointer = this.#allocate(8 * texts.length, 4);
    this.#check(pointer, 8 * texts.length, 4);
    for (const [index, text] of texts.entries()) this.lowerString(text, pointer + 8 * index);
    this.#storePair(resultPointer >>> 0, pointer, texts.length);
  }

  #checkList(pointer: number, length: number, elementBytes: number): Windows {
    const byteLength = (length >>> 0) * elementBytes;
    const memory = this.#check(pointer >>> 0, byteLength, elementBytes);
    this.instance.charge(Math.ceil(byteLength / LIST_BYTES_PER_FUEL));
    return memory;
  }

  /** Runs the mod's own code, on its own fuel. The result is as untrusted as any other pointer. */
  #allocate(byteLength: number, alignment: number): number {
    // A throw ends the instance, so the flag need not be cleared then.
    this.#allocating = true;
    const pointer = this.instance.realloc(0, 0, alignment, byteLength);
    this.#allocating = false;
    return pointer >>> 0;
  }

  #check(pointer: number, byteLength: number, alignment: number): Windows {
    // Growing a memory detaches its buffer, and every view of that reads as empty.
    if (this.#memory.bytes.length === 0) this.#memory = new Windows(this.instance.memory.buffer);
    if (pointer + byteLength > this.#memory.bytes.length) {
      const range = `${withCommas(byteLength)} bytes at address ${withCommas(pointer)}`;
      throw invalid(`${range} lie outside its memory.`);
    }
    if (pointer % alignment !== 0) {
      throw invalid(`address ${withCommas(pointer)} is not a multiple of ${alignment}.`);
    }
    return this.#memory;
  }

  #storePair(address: number, pointer: number, length: number): void {
    const { words } = this.#check(address, 8, 4);
    words[address >>> 2] = pointer;
    words[(address >>> 2) + 1] = length;
  }
}
