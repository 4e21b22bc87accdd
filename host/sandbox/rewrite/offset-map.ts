import { lastAtOrBelow } from "../../../kernel/collections/sorted-list.ts";

/** Maps a byte offset in rewritten code to the original instruction that it came from. */
export class OffsetMap {
  // Parallel arrays, an entry per stretch of output, in order.
  readonly #rewritten: number[] = [];
  readonly #original: number[] = [];
  readonly #copied: boolean[] = [];

  /** From `rewritten` on, the output is a copy of the bytes from `original` on. */
  copied(rewritten: number, original: number): void {
    this.#add(rewritten, original, true);
  }

  /** From `rewritten` on, the output stands for the one instruction at `original`. */
  injected(rewritten: number, original: number): void {
    this.#add(rewritten, original, false);
  }

  /** Adds the map of code that was written elsewhere and now starts at `base`. */
  append(other: OffsetMap, base: number): void {
    for (let i = 0; i < other.#rewritten.length; i++) {
      this.#add(base + other.#rewritten[i], other.#original[i], other.#copied[i]);
    }
  }

  originalOffset(rewritten: number): number {
    const i = lastAtOrBelow(this.#rewritten, rewritten);
    return this.#original[i] + (this.#copied[i] ? rewritten - this.#rewritten[i] : 0);
  }

  #add(rewritten: number, original: number, copied: boolean): void {
    const sameInstruction = this.#copied.at(-1) === false && this.#original.at(-1) === original;
    if (sameInstruction && !copied) return;
    this.#rewritten.push(rewritten);
    this.#original.push(original);
    this.#copied.push(copied);
  }
}
