import { op } from "../binary/opcodes.ts";
import { indexed, type Signature } from "../binary/types.ts";
import type { Writer } from "../binary/writer.ts";
import { within } from "../limits.ts";
import type { FuelLedger, Junction } from "./fuel-ledger.ts";
import type { Splice } from "./splice.ts";
import type { StackFrame } from "./stack-frame.ts";

interface Block {
  isLoop: boolean;
  type: Signature;
  /** The operand height beneath its parameters. */
  baseHeight: number;
  /** Where a branch to it goes: a loop's head, or any other block's end. */
  label: Junction;
  /** The false edge of an `if` whose `else` has not come yet. */
  elseEdge: Junction | undefined;
}

/**
 * Follows a function's blocks and branches for the ledger. Code that no path reaches is left out
 * of the output, so nothing unmetered is there to run.
 */
export class ControlFlow {
  reachable = true;
  readonly #blocks: Block[] = [];
  /** Blocks opened within the unreachable code being left out. */
  #deadBlocks = 0;
  #loops = 0;
  #openLoops = 0;
  readonly #ledger: FuelLedger;
  readonly #frame: StackFrame;
  readonly #splice: Splice;
  readonly #out: Writer;

  constructor(ledger: FuelLedger, frame: StackFrame, splice: Splice, out: Writer) {
    this.#ledger = ledger;
    this.#frame = frame;
    this.#splice = splice;
    this.#out = out;
  }

  /** Open blocks, the function's own included. */
  get depth(): number {
    return this.#blocks.length;
  }

  open(opcode: number, type: Signature): void {
    const isLoop = opcode === op.loop;
    this.#blocks.push({
      isLoop,
      type,
      baseHeight: this.#frame.height - type.params.length,
      label: isLoop ? this.#ledger.here() : { debt: undefined, unchecked: 0 },
      elseEdge: opcode === op.if ? this.#ledger.here() : undefined,
    });
    within("nesting", this.depth - 1);
    if (!isLoop) return;
    within("loops", ++this.#loops);
    within("loopNesting", ++this.#openLoops);
    this.#splice.after();
    this.#ledger.check();
  }

  else(): void {
    const block = this.#block(0);
    this.#enterElse(block);
    this.#frame.height = block.baseHeight + block.type.params.length;
  }

  end(): void {
    const block = this.#block(0);
    if (block.elseEdge) this.#endWithoutElse(block, block.elseEdge);
    if (block.isLoop) {
      this.#openLoops--;
    } else {
      if (this.reachable) this.#ledger.arrive(block.label);
      this.reachable = this.#ledger.resume(block.label);
    }
    this.#blocks.pop();
    this.#frame.height = block.baseHeight;
    this.#frame.changeHeight(block.type.results.length);
    if (this.reachable) return;
    // Validation takes what follows as reachable, and would miss the operands of what is left out.
    this.#splice.after();
    this.#out.op(op.unreachable);
  }

  branch(depth: number): void {
    this.#ledger.arrive(this.#block(depth).label);
  }

  branchTable(depths: number[]): void {
    const targets = depths.map((depth) => this.#block(depth).label);
    this.#ledger.arriveAtOneOf(targets, this.#out, () => this.#frame.scratch("i32"));
  }

  /** Takes an instruction met while unreachable. */
  skip(opcode: number): void {
    if (this.#deadBlocks === 0 && opcode === op.end) this.end();
    else if (this.#deadBlocks === 0 && opcode === op.else) this.else();
    else {
      this.#splice.replace();
      if (opcode === op.block || opcode === op.loop || opcode === op.if) this.#deadBlocks++;
      if (opcode === op.end) this.#deadBlocks--;
    }
  }

  /** The false edge has nowhere to pay, so it arrives first, or gets an `else` of its own. */
  #endWithoutElse(block: Block, elseEdge: Junction): void {
    block.label.debt ??= elseEdge.debt;
    this.#enterElse(block);
    if (this.#ledger.agreesWith(block.label)) return;
    this.#splice.before();
    this.#out.op(op.else);
  }

  #enterElse(block: Block): void {
    if (this.reachable) this.#ledger.arrive(block.label);
    if (block.elseEdge) this.reachable = this.#ledger.resume(block.elseEdge);
    block.elseEdge = undefined;
  }

  #block(depth: number): Block {
    return indexed(this.#blocks, this.depth - 1 - depth);
  }
}
