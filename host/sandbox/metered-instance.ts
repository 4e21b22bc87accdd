import type { Frame, FrameReader } from "./frames.ts";
import { PAGE_BYTES } from "./limits.ts";
import { MAX_COUNTER_FUEL } from "./rewrite/counter.ts";
import type { Controls } from "./rewrite/injected-functions.ts";
import { causeOf, isNativeOverflow, NATIVE_OVERFLOW, OutOfFuel, type Trap } from "./traps.ts";

/** All that a guest can change. It survives `structuredClone`. */
export interface InstanceSnapshot {
  memory: Uint8Array;
  /** The bits of each mutable global in index order: 8 little-endian bytes, or 16 for a v128. */
  globals: Uint8Array;
}

/** What all instances of a module share. */
export interface ModuleFacts {
  globalWordCount: number;
  entryNames: string[];
  frames: FrameReader;
}

type Injected = Controls & { memory?: WebAssembly.Memory; start?: () => void };

const MAX_FUEL = Number.MAX_SAFE_INTEGER + 1;
const WORD_BYTES = 8;

/** Made by `MeteredModule.instantiate`. */
export class MeteredInstance {
  /** The original module's exports, and no others. */
  readonly exports: WebAssembly.Exports;
  /** Present even if the module does not export its memory. */
  readonly memory: WebAssembly.Memory | undefined;
  readonly #controls: Injected;
  readonly #globalWordCount: number;
  readonly #entryNames: string[];
  readonly #frames: FrameReader;
  /** The part of a huge budget that the counter cannot hold. */
  #reserve = 0;

  constructor(
    exports: WebAssembly.Exports,
    injected: object,
    { globalWordCount, entryNames, frames }: ModuleFacts,
  ) {
    this.exports = exports;
    this.#controls = injected as Injected;
    this.memory = this.#controls.memory;
    this.#globalWordCount = globalWordCount;
    this.#entryNames = entryNames;
    this.#frames = frames;
  }

  /** What is left: exact inside an import and after a return, and 0 after running out. */
  get fuel(): number {
    const counted = this.#controls.fuel();
    return counted < 0 ? 0 : counted + this.#reserve;
  }

  /** Begins a fresh top-level call, so never set it inside an import. */
  set fuel(amount: number) {
    if (!(amount >= 0 && amount <= MAX_FUEL)) {
      throw new RangeError(`Fuel must be from 0 to 2^53, not ${amount}.`);
    }
    const fits = amount <= MAX_COUNTER_FUEL;
    this.#reserve = fits ? 0 : Math.floor(amount) - MAX_COUNTER_FUEL;
    this.#controls.begin(fits ? amount : MAX_COUNTER_FUEL);
  }

  /** Whether the latest `memory.grow` of this top-level call failed. */
  get growthRefused(): boolean {
    return this.#controls.growthRefused() !== 0;
  }

  /** For imports: spends fuel, rounded up, and throws if there is not enough. */
  charge(amount: number): void {
    if (!(amount >= 0)) throw new RangeError(`A charge must be 0 or more, not ${amount}.`);
    let due = Math.ceil(amount);
    if (this.#reserve > 0) {
      const fromReserve = Math.min(due, this.#reserve);
      this.#reserve -= fromReserve;
      due -= fromReserve;
    }
    if (this.#controls.spend(due) < 0) throw new OutOfFuel("ran out of fuel");
  }

  /**
   * @internal For an export that takes one i32 and returns nothing. The result sets `fuel`, calls the
   * export and gives the fuel left, entering the module once where those would enter it three times.
   */
  entry(name: string): (fuel: number, argument: number) => number {
    const entry = this.#entryNames.indexOf(name);
    if (entry < 0) throw new RangeError(`The module exports no "${name}" of the type (i32) -> ().`);
    const { enter } = this.#controls;
    return (fuel, argument) => {
      if (fuel >= 0 && fuel <= MAX_COUNTER_FUEL) {
        this.#reserve = 0;
        return enter(entry, argument, fuel);
      }
      // This refuses a bad amount, or puts in reserve what the counter cannot hold.
      this.fuel = fuel;
      return enter(entry, argument, MAX_COUNTER_FUEL) + this.#reserve;
    };
  }

  /** Runs the module's start function, if it has one, on the current fuel. */
  start(): void {
    this.#controls.start?.();
  }

  /**
   * Says why an export threw. Ask before setting `fuel` again. Gives undefined for an error that
   * is neither a trap nor the sandbox's, such as an import's own.
   */
  explain(error: unknown): Trap | undefined {
    const cause = this.#causeOf(error);
    if (cause === undefined) return undefined;
    const frames = this.framesOf(error);
    if (!this.growthRefused) return { ...cause, frames };
    return { ...cause, kind: "memory", message: "ran out of memory", frames };
  }

  /** The guest's frames in any error's stack, innermost first. */
  framesOf(error: unknown): Frame[] {
    return this.#frames.framesOf(error);
  }

  snapshot(): InstanceSnapshot {
    const globals = new DataView(new ArrayBuffer(this.#globalWordCount * WORD_BYTES));
    for (let word = 0; word < this.#globalWordCount; word++) {
      globals.setBigInt64(word * WORD_BYTES, this.#controls.readGlobalWord(word), true);
    }
    return { memory: this.#memoryBytes().slice(), globals: new Uint8Array(globals.buffer) };
  }

  /** Memory cannot shrink, so restore into a fresh instance, and do not `start` it. */
  restore({ memory, globals }: InstanceSnapshot): void {
    const missingPages = (memory.length - this.#memoryBytes().length) / PAGE_BYTES;
    const memoryFits = this.memory
      ? Number.isInteger(missingPages) && missingPages >= 0
      : missingPages === 0;
    if (!memoryFits || globals.length !== this.#globalWordCount * WORD_BYTES) {
      throw new RangeError(
        "The snapshot does not fit. Restore into a fresh instance of its module.",
      );
    }
    this.memory?.grow(missingPages);
    this.#memoryBytes().set(memory);
    const words = new DataView(globals.buffer, globals.byteOffset, globals.length);
    for (let word = 0; word < this.#globalWordCount; word++) {
      this.#controls.writeGlobalWord(word, words.getBigInt64(word * WORD_BYTES, true));
    }
  }

  #memoryBytes(): Uint8Array {
    return this.memory ? new Uint8Array(this.memory.buffer) : new Uint8Array();
  }

  #causeOf(error: unknown): Omit<Trap, "frames"> | undefined {
    if (isNativeOverflow(error)) {
      return { kind: "stack", message: NATIVE_OVERFLOW, unrepeatable: true };
    }
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof OutOfFuel))
      return undefined;
    if (error instanceof OutOfFuel || this.#controls.fuel() < 0) {
      return { kind: "fuel", message: "ran out of fuel" };
    }
    if (this.#controls.stackFull())
      return { kind: "stack", message: "calls are nested too deeply" };
    return { kind: "trap", message: causeOf(error) };
  }
}
