// The trust boundary for data: every pointer and length from a mod is checked here.
import { invalid, withCommas } from "../../../kernel/mod/fault.ts";
import type { ListSource } from "./declaration.ts";

/** A list costs one fuel for this many bytes, in either direction. */
export const LIST_BYTES_PER_FUEL = 4;
export const FUEL_PER_STRING_BYTE = 4;

const CACHED_VIEWS = 256;
const NO_BYTES = new Uint8Array();
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const encoder = new TextEncoder();

/** What the glue needs from a running instance. */
export interface GuestInstance {
  memory: WebAssembly.Memory;
  /** Present whenever the module imports a function that returns a list or a string. */
  realloc(old: number, oldSize: number, alignment: number, size: number): number;
  charge(fuel: number): void;
}

type NumberList = Uint8Array | Uint32Array | Int32Array | Float32Array;

/** Moves values across the boundary for one instance, as the canonical ABI lays them out. */
export class Guest {
  /** Set as soon as the instance exists, which is before any of its code runs. */
  instance!: GuestInstance;
  #words = new Uint32Array();
  #floats = new Float32Array();
  /** Views are garbage to make, and a steady system uses the same few every tick. */
  readonly #views: Uint8Array[] = new Array(CACHED_VIEWS).fill(NO_BYTES);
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
    return this.#liftList(pointer, length, 1);
  }

  liftU32s(pointer: number, length: number): Uint32Array {
    const { buffer, byteOffset } = this.#liftList(pointer, length, 4);
    return new Uint32Array(buffer, byteOffset, length >>> 0);
  }

  liftF32s(pointer: number, length: number): Float32Array {
    const { buffer, byteOffset } = this.#liftList(pointer, length, 4);
    return new Float32Array(buffer, byteOffset, length >>> 0);
  }

  liftString(pointer: number, length: number): string {
    const bytes = this.#view(pointer >>> 0, length >>> 0, 1);
    this.instance.charge(bytes.length * FUEL_PER_STRING_BYTE);
    try {
      return decoder.decode(bytes);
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
      this.#check(pointer, byteLength, elementBytes);
      (list instanceof Float32Array ? this.#floats : this.#words).set(list, pointer >>> 2);
    } else {
      const target = this.#view(pointer, byteLength, elementBytes);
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

  #liftList(pointer: number, length: number, elementBytes: number): Uint8Array {
    const bytes = this.#view(pointer >>> 0, (length >>> 0) * elementBytes, elementBytes);
    this.instance.charge(Math.ceil(bytes.length / LIST_BYTES_PER_FUEL));
    return bytes;
  }

  /** Runs the mod's own code, on its own fuel. The result is as untrusted as any other pointer. */
  #allocate(byteLength: number, alignment: number): number {
    // A throw ends the instance, so the flag need not be cleared then.
    this.#allocating = true;
    const pointer = this.instance.realloc(0, 0, alignment, byteLength);
    this.#allocating = false;
    return pointer >>> 0;
  }

  #check(pointer: number, byteLength: number, alignment: number): void {
    // Growing a memory detaches its buffer, and every view of that reads as empty.
    if (this.#words.length === 0) {
      this.#words = new Uint32Array(this.instance.memory.buffer);
      this.#floats = new Float32Array(this.instance.memory.buffer);
    }
    if (pointer + byteLength > 4 * this.#words.length) {
      const range = `${withCommas(byteLength)} bytes at address ${withCommas(pointer)}`;
      throw invalid(`${range} lie outside its memory.`);
    }
    if (pointer % alignment !== 0) {
      throw invalid(`address ${withCommas(pointer)} is not a multiple of ${alignment}.`);
    }
  }

  #view(pointer: number, byteLength: number, alignment: number): Uint8Array {
    this.#check(pointer, byteLength, alignment);
    if (byteLength === 0) return NO_BYTES;
    // Four ways, so that two lists in steady use rarely keep evicting each other.
    const first = (Math.imul(pointer ^ (byteLength << 7), 0x9e37_79b1) >>> 24) & ~3;
    for (let slot = first; slot < first + 4; slot++) {
      const view = this.#views[slot];
      if (view.length === byteLength && view.byteOffset === pointer) return view;
    }
    this.#views.copyWithin(first + 1, first, first + 3);
    this.#views[first] = new Uint8Array(this.#words.buffer, pointer, byteLength);
    return this.#views[first];
  }

  #storePair(address: number, pointer: number, length: number): void {
    this.#check(address, 8, 4);
    this.#words[address >>> 2] = pointer;
    this.#words[(address >>> 2) + 1] = length;
  }
}
