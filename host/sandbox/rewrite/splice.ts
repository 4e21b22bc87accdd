import type { InstructionReader } from "../binary/instruction-reader.ts";
import type { Writer } from "../binary/writer.ts";
import { OffsetMap } from "./offset-map.ts";

/** Copies a function's code in whole runs, and opens gaps in it around the current instruction. */
export class Splice {
  readonly offsets = new OffsetMap();
  readonly #code: InstructionReader;
  readonly #out: Writer;
  #copiedUpTo: number;

  constructor(code: InstructionReader, out: Writer) {
    this.#code = code;
    this.#out = out;
    this.#copiedUpTo = code.offset;
  }

  /** What is written next goes before the instruction. */
  before(): void {
    this.#openGapAt(this.#code.start);
  }

  /** What is written next goes after the instruction. */
  after(): void {
    this.#openGapAt(this.#code.offset);
  }

  /** What is written next takes the instruction's place. */
  replace(): void {
    this.before();
    this.#copiedUpTo = this.#code.offset;
  }

  #openGapAt(offset: number): void {
    if (offset > this.#copiedUpTo) {
      this.offsets.copied(this.#out.length, this.#copiedUpTo);
      this.#out.bytes(this.#code.bytes.subarray(this.#copiedUpTo, offset));
      this.#copiedUpTo = offset;
    }
    this.offsets.injected(this.#out.length, this.#code.start);
  }
}
