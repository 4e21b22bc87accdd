import { InstructionReader } from "../binary/instruction-reader.ts";
import type { FloatShape, InstructionKind } from "../binary/instruction-set.ts";
import { signatureOf } from "../binary/module-outline.ts";
import { EMPTY_BLOCK, op } from "../binary/opcodes.ts";
import type { Reader } from "../binary/reader.ts";
import { indexed, isFloat, type Signature } from "../binary/types.ts";
import type { Writer } from "../binary/writer.ts";
import { within } from "../limits.ts";
import { FUNCTION_ENTRY_FUEL, SURCHARGES } from "../prices.ts";
import { pushCanonical, pushForHost, typeOfShape } from "./canonical-nan.ts";
import { ControlFlow } from "./control-flow.ts";
import { CounterCode } from "./counter.ts";
import { FuelLedger } from "./fuel-ledger.ts";
import type { OffsetMap } from "./offset-map.ts";
import type { Plan } from "./plan.ts";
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
  /** Whether the previous instruction left a float whose bits are the same on every engine. */
  #topIsExact = false;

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
  }

  write(out: Writer, offsets: OffsetMap): void {
    const start = out.length;
    offsets.injected(start, this.#code.offset);
    this.#draft.length = 0;
    this.#draftCode();
    const stackUnits = this.#draftExit();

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
    this.#ledger.owe(FUNCTION_ENTRY_FUEL + (this.#plan.surcharges ? localsFuel : 0));
    this.#flow.open(op.block, { params: [], results: this.#signature.results });
    while (this.#flow.depth > 0) {
      const kind = this.#code.next();
      if (this.#flow.reachable) this.#meter(kind);
      else this.#flow.skip(this.#code.opcode);
      this.#topIsExact = kind.exact === true;
    }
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
    this.#draft.op(op.end);
    return stackUnits;
  }

  #meter(kind: InstructionKind): void {
    const { opcode, index } = this.#code;
    const { outline } = this.#plan;
    const flow = this.#flow;
    this.#ledger.checkIfOverdue();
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
        this.#meterGrow();
        break;
      default:
        this.#frame.holdsVectors ||= opcode === op.simdPrefix;
        if (kind.reveals) this.#reveal(kind.reveals);
        if (kind.bulk && this.#plan.surcharges) this.#meterBulk();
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

  /** Paid before the work, so a fill that the budget cannot cover never starts. */
  #meterBulk(): void {
    const length = this.#frame.scratch("i32");
    this.#splice.before();
    this.#draft.op(op.localTee, length);
    this.#ledger.owe(SURCHARGES.bulkMemoryFuel);
    this.#ledger.settle();
    this.#counter.spendComputed(() => {
      this.#draft.op(op.localGet, length).op(op.i64ExtendI32U);
      this.#draft.i64Const(Math.log2(SURCHARGES.bulkBytesPerFuel)).op(op.i64ShrU);
    });
    this.#ledger.check();
  }

  /** Pages are paid for only if granted: allocators ask for too much, then for less. */
  #meterGrow(): void {
    const { surcharges, growthRefusedGlobal } = this.#plan;
    const draft = this.#draft;
    const pages = this.#frame.scratch("i64");
    const operand = this.#frame.scratch("i32");
    this.#splice.before();
    draft.op(op.localTee, operand).op(op.localGet, operand);
    draft.op(op.i64ExtendI32U).op(op.localSet, pages);
    if (surcharges) this.#ledger.owe(SURCHARGES.growFuel);
    this.#ledger.settle();
    this.#ledger.check();

    this.#splice.after();
    draft.op(op.localTee, operand).op(op.localGet, operand).i32Const(-1).op(op.i32Eq);
    draft.op(op.globalSet, growthRefusedGlobal);
    if (!surcharges) return;
    draft.op(op.globalGet, growthRefusedGlobal).op(op.if, EMPTY_BLOCK).op(op.else);
    this.#counter.spendComputed(() => {
      draft.op(op.localGet, pages).i64Const(SURCHARGES.grownPageFuel).op(op.i64Mul);
    });
    draft.op(op.end);
    this.#ledger.check();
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
