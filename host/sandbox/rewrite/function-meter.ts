import { InstructionReader } from "../binary/instruction-reader.ts";
import type { FloatShape, InstructionKind } from "../binary/instruction-set.ts";
import { signatureOf } from "../binary/module-outline.ts";
import { op } from "../binary/opcodes.ts";
import type { Reader } from "../binary/reader.ts";
import { indexed, isFloat, type Signature } from "../binary/types.ts";
import type { Writer } from "../binary/writer.ts";
import { within } from "../limits.ts";
import { FUNCTION_ENTRY_FUEL, SURCHARGES } from "../prices.ts";
import { pushCanonical, pushForHost, typeOfShape } from "./canonical-nan.ts";
import { ControlFlow } from "./control-flow.ts";
import { CounterCode } from "./counter.ts";
import { FuelLedger } from "./fuel-ledger.ts";
import { type FunctionParts, meterBulkMemory, meterGrowth } from "./memory-surcharges.ts";
import type { OffsetMap } from "./offset-map.ts";
import type { Plan } from "./plan.ts";
import { Probes } from "./probes.ts";
import { Splice } from "./splice.ts";
import { StackFrame } from "./stack-frame.ts";

/**
 * Rewrites one function in one pass. Its code goes inside a block that takes over the function's
 * label, so every way out, a br_table included, passes the one exit check.
 */
export class FunctionMeter {
  readonly #plan: Plan;
  readonly #index: number;
  readonly #signature: Signature;
  readonly #code: InstructionReader;
  /** The code is drafted here, because what precedes it depends on all of it. */
  readonly #draft: Writer;
  readonly #frame: StackFrame;
  readonly #counterLocal: number;
  readonly #counter: CounterCode;
  readonly #splice: Splice;
  readonly #ledger: FuelLedger;
  readonly #flow: ControlFlow;
  readonly #probes: Probes | undefined;
  /** Whether the previous instruction left a float whose bits are the same on every engine. */
  #topIsExact = false;
  #jumps = 0;

  constructor(plan: Plan, index: number, body: Reader, draft: Writer) {
    within("functionBytes", body.end - body.offset);
    this.#plan = plan;
    this.#index = index;
    this.#signature = signatureOf(plan.outline, index);
    this.#frame = new StackFrame(body, this.#signature);
    this.#code = new InstructionReader(body, plan.outline.types);
    this.#draft = draft;
    this.#counterLocal = this.#frame.addLocal("i64");
    this.#counter = new CounterCode(draft, plan.counterGlobal, this.#counterLocal);
    this.#splice = new Splice(this.#code, draft);
    this.#ledger = new FuelLedger(this.#counter, this.#splice);
    this.#flow = new ControlFlow(this.#ledger, this.#frame, this.#splice, draft);
    this.#probes = plan.probing && new Probes(plan.probing, index, this.#parts);
  }

  /** Roughly the work of compiling the function. Valid once it is written. */
  get complexity(): number {
    return this.#frame.slots * (this.#jumps + this.#counter.checks);
  }

  get #parts(): FunctionParts {
    return {
      out: this.#draft,
      frame: this.#frame,
      splice: this.#splice,
      ledger: this.#ledger,
      counter: this.#counter,
    };
  }

  write(out: Writer, offsets: OffsetMap): void {
    const start = out.length;
    offsets.injected(start, this.#code.offset);
    this.#draft.length = 0;
    this.#draftCode();
    const stackUnits = this.#draftExit();
    within("functionComplexity", this.complexity);

    this.#frame.writeLocals(out);
    const counter = new CounterCode(out, this.#plan.counterGlobal, this.#counterLocal);
    counter.load();
    counter.spend(0, stackUnits);
    // A leaf starts no further calls, so its loop and exit checks are enough.
    if (!this.#frame.isLeaf) counter.checkFuelAndStack();
    this.#plan.writeResultBlockType(out.op(op.block), this.#index);
    offsets.append(this.#splice.offsets, out.length);
    out.bytes(this.#draft.view());
    within("meteredFunctionBytes", out.length - start);
  }

  #draftCode(): void {
    const localsFuel = Math.floor(this.#frame.declaredLocals / SURCHARGES.localsPerFuel);
    const entryFuel = FUNCTION_ENTRY_FUEL + (this.#plan.surcharges ? localsFuel : 0);
    this.#probes?.enter(this.#code.offset, entryFuel);
    this.#ledger.owe(entryFuel);
    this.#flow.open(op.block, { params: [], results: this.#signature.results });
    while (this.#flow.depth > 0) {
      const kind = this.#code.next();
      this.#countJumps();
      if (this.#flow.reachable) this.#meter(kind);
      else this.#flow.skip(this.#code.opcode);
      this.#topIsExact = kind.exact === true;
    }
  }

  /** Unreachable code counts too, because the engine validates it. */
  #countJumps(): void {
    const { opcode, labels } = this.#code;
    if (opcode < op.block || opcode > op.callIndirect) return;
    if (opcode === op.else || opcode === op.end) return;
    this.#jumps += opcode === op.brTable ? new Set(labels).size : 1;
    within("jumps", this.#jumps);
  }

  /** Returns the function's weight on the stack. */
  #draftExit(): number {
    const { results } = this.#signature;
    this.#splice.after();
    if (results.some(isFloat) && this.#plan.isCallableByHost(this.#index)) {
      const locals = results.map((type) => this.#frame.addLocal(type));
      for (const local of locals.toReversed()) this.#draft.op(op.localSet, local);
      pushForHost(this.#draft, results, locals[0]);
    }
    const stackUnits = this.#frame.stackUnits();
    this.#counter.spend(this.#ledger.debt, -stackUnits);
    // Exit check: unwinding runs code without passing a loop head or an entry.
    this.#counter.checkFuel();
    this.#counter.store();
    this.#probes?.leave();
    this.#draft.op(op.end);
    return stackUnits;
  }

  #meter(kind: InstructionKind): void {
    const { opcode, index } = this.#code;
    const { outline } = this.#plan;
    const flow = this.#flow;
    this.#ledger.checkIfOverdue();
    this.#probes?.meet(this.#code, kind, this.#parts);
    this.#ledger.owe(kind.fuel);
    this.#frame.changeHeight(kind.heightChange);
    switch (opcode) {
      case op.block:
      case op.loop:
      case op.if:
        flow.open(opcode, this.#code.blockType);
        break;
      case op.else:
        flow.else();
        break;
      case op.end:
        flow.end();
        break;
      case op.br:
      case op.brIf:
        flow.branch(index);
        flow.reachable = opcode === op.brIf;
        break;
      case op.brTable:
        flow.branchTable(this.#code.labels);
        flow.reachable = false;
        break;
      case op.return:
        flow.branch(flow.depth - 1);
        this.#splice.replace();
        this.#draft.op(op.br, flow.depth - 1);
        flow.reachable = false;
        break;
      case op.unreachable:
        this.#publishCounter();
        flow.reachable = false;
        break;
      case op.call:
      case op.callIndirect:
        this.#meterCall();
        break;
      case op.globalGet:
        this.#frame.holdsVectors ||= indexed(outline.globals, index).type === "v128";
        break;
      case op.globalSet: {
        const { type } = indexed(outline.globals, index);
        if (isFloat(type)) this.#reveal(type);
        break;
      }
      case op.memoryGrow:
        meterGrowth(this.#parts, this.#plan);
        break;
      default:
        this.#frame.holdsVectors ||= opcode === op.simdPrefix;
        if (kind.reveals) this.#reveal(kind.reveals);
        if (kind.bulk && this.#plan.surcharges) meterBulkMemory(this.#parts);
        if (kind.taints) {
          this.#splice.after();
          this.#canonicaliseTop(kind.taints);
        }
    }
  }

  #publishCounter(): void {
    this.#splice.before();
    this.#ledger.settle();
    this.#counter.store();
  }

  #meterCall(): void {
    const { opcode, index } = this.#code;
    const { outline } = this.#plan;
    this.#publishCounter();
    if (opcode === op.call) {
      this.#frame.call(signatureOf(outline, index));
      this.#splice.replace();
      this.#draft.op(op.call, this.#plan.callTarget(index));
    } else {
      this.#frame.call(indexed(outline.types, index));
      this.#splice.after();
    }
    this.#counter.load();
    this.#ledger.markChecked();
  }

  #reveal(shape: FloatShape): void {
    if (this.#topIsExact) return;
    this.#splice.before();
    this.#canonicaliseTop(shape);
  }

  #canonicaliseTop(shape: FloatShape): void {
    const local = this.#frame.scratch(typeOfShape(shape));
    pushCanonical(this.#draft.op(op.localSet, local), shape, local);
  }
}
