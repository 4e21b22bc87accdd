// For profiling only. A probe tells the host which code is about to run and how much fuel is left.
// It is free and adds no local, so the module uses the same fuel and stack with probes as without.
import type { InstructionKind } from "../binary/instruction-set.ts";
import { op } from "../binary/opcodes.ts";
import type { Signature } from "../binary/types.ts";
import type { Writer } from "../binary/writer.ts";
import type { CounterCode } from "./counter.ts";
import type { FunctionParts } from "./memory-surcharges.ts";

export const PROBE_IMPORT = { module: "meter:profile", name: "probe" };
export const PROBE_SIGNATURE: Signature = { params: ["i32", "f64"], results: [] };
/** In place of a run's number: the function is returning. */
export const LEAVING = -1;

/** Instructions that are entered only at the first. A call is always the last of its run. */
export interface Run {
  functionIndex: number;
  /** It is the first of its function. */
  isEntry: boolean;
  /** In the original module. */
  offsets: number[];
  prices: number[];
}

const ENDS_A_RUN: ReadonlySet<number> = new Set([
  op.loop,
  op.if,
  op.else,
  op.end,
  op.brIf,
  op.call,
  op.callIndirect,
]);

/** Writes one function's probes, and lists its runs. */
export class Probes {
  readonly #runs: Run[];
  readonly #probeFunction: number;
  readonly #functionIndex: number;
  readonly #out: Writer;
  readonly #counter: CounterCode;
  #open: Run | undefined;

  constructor(
    { runs, probeFunction }: { runs: Run[]; probeFunction: number },
    functionIndex: number,
    { out, counter }: Pick<FunctionParts, "out" | "counter">,
  ) {
    this.#runs = runs;
    this.#probeFunction = probeFunction;
    this.#functionIndex = functionIndex;
    this.#out = out;
    this.#counter = counter;
  }

  enter(offset: number, price: number): void {
    const run = this.#begin(true, 0);
    run.offsets.push(offset);
    run.prices.push(price);
  }

  /** Call before the ledger is told of the instruction's price. */
  meet(
    { opcode, start }: { opcode: number; start: number },
    { fuel, bulk }: InstructionKind,
    { splice, ledger }: FunctionParts,
  ): void {
    // Its cost depends on an operand, so it can share a run with nothing.
    const standsAlone = bulk || opcode === op.memoryGrow;
    if (standsAlone) this.#open = undefined;
    if (fuel > 0) {
      if (!this.#open) splice.before();
      const run = this.#open ?? this.#begin(false, ledger.debt);
      run.offsets.push(start);
      run.prices.push(fuel);
    }
    if (standsAlone || ENDS_A_RUN.has(opcode)) this.#open = undefined;
  }

  /** The counter must be exact. */
  leave(): void {
    this.#write(LEAVING, 0);
  }

  #begin(isEntry: boolean, debt: number): Run {
    this.#open = { functionIndex: this.#functionIndex, isEntry, offsets: [], prices: [] };
    this.#write(this.#runs.push(this.#open) - 1, debt);
    return this.#open;
  }

  #write(run: number, debt: number): void {
    this.#out.i32Const(run);
    this.#counter.pushFuel(debt);
    this.#out.op(op.call, this.#probeFunction);
  }
}
