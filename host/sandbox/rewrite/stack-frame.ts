import type { Reader } from "../binary/reader.ts";
import { readValueType, type Signature, TYPE_CODES, type ValueType } from "../binary/types.ts";
import type { Writer } from "../binary/writer.ts";
import { within } from "../limits.ts";
import { STACK_UNIT_BYTES } from "./counter.ts";

/** Return address, frame pointer, the engine's own slots and alignment. */
const FIXED_FRAME_BYTES = 64;

/** A function's locals and operands: where injected locals go, and how much stack it may need. */
export class StackFrame {
  /** The locals that the module declared, parameters apart. */
  readonly declaredLocals: number;
  /** Operands on the stack at the current instruction. */
  height = 0;
  /** Operand types are not tracked: with any vector about, every slot is taken to hold one. */
  holdsVectors = false;
  /** Whether the function calls nothing. */
  isLeaf = true;
  readonly #groups: { count: number; type: ValueType }[];
  readonly #scratch = new Map<ValueType, number>();
  #localCount: number;
  #peakHeight = 0;
  #peakCallSlots = 0;

  /** Reads the local declarations at the start of `body`. */
  constructor(body: Reader, { params }: Signature) {
    this.#groups = body.list("locals", () => ({ count: body.u32(), type: readValueType(body) }));
    this.declaredLocals = this.#groups.reduce((sum, { count }) => sum + count, 0);
    this.#localCount = within("locals", params.length + this.declaredLocals);
    this.holdsVectors = params.includes("v128") || this.#groups.some(({ type }) => type === "v128");
  }

  /** Adds a local past those that the validated code can name. */
  addLocal(type: ValueType): number {
    this.#groups.push({ count: 1, type });
    return this.#localCount++;
  }

  /** A local for use within one injected sequence. */
  scratch(type: ValueType): number {
    const local = this.#scratch.get(type) ?? this.addLocal(type);
    this.#scratch.set(type, local);
    return local;
  }

  changeHeight(change: number): void {
    this.height += change;
    if (this.height > this.#peakHeight) this.#peakHeight = this.height;
  }

  call({ params, results }: Signature): void {
    this.isLeaf = false;
    // Arguments and results that miss the registers pass through a second copy on the stack.
    this.#peakCallSlots = Math.max(this.#peakCallSlots, params.length + results.length);
    this.holdsVectors ||= results.includes("v128");
    this.changeHeight(results.length - params.length);
  }

  /** The most values that it holds at once. Valid once its code is read. */
  get slots(): number {
    return this.#localCount + this.#peakHeight + this.#peakCallSlots;
  }

  /** What a call to this function counts against the stack limit. Valid once its code is read. */
  stackUnits(): number {
    const slotBytes = this.holdsVectors ? 16 : 8;
    const bytes = within("frameBytes", FIXED_FRAME_BYTES + this.slots * slotBytes);
    // A leaf is always the last frame, and the limit leaves room for one.
    return this.isLeaf ? 0 : Math.ceil(bytes / STACK_UNIT_BYTES);
  }

  writeLocals(out: Writer): void {
    out.list(this.#groups, ({ count, type }) => out.u32(count).byte(TYPE_CODES[type]));
  }
}
