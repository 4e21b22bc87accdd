// The instructions whose work depends on an operand.
import { EMPTY_BLOCK, op } from "../binary/opcodes.ts";
import type { Writer } from "../binary/writer.ts";
import { SURCHARGES } from "../prices.ts";
import type { CounterCode } from "./counter.ts";
import type { FuelLedger } from "./fuel-ledger.ts";
import type { Plan } from "./plan.ts";
import type { Splice } from "./splice.ts";
import type { StackFrame } from "./stack-frame.ts";

/** The function being rewritten. */
export interface FunctionParts {
  out: Writer;
  frame: StackFrame;
  splice: Splice;
  ledger: FuelLedger;
  counter: CounterCode;
}

/** Paid before the work, so a fill or copy that the budget cannot cover never starts. */
export function meterBulkMemory({ out, frame, splice, ledger, counter }: FunctionParts): void {
  const length = frame.scratch("i32");
  splice.before();
  out.op(op.localTee, length);
  ledger.owe(SURCHARGES.bulkMemoryFuel);
  ledger.settle();
  counter.spendComputed(() => {
    out.op(op.localGet, length).op(op.i64ExtendI32U);
    out.i64Const(Math.log2(SURCHARGES.bulkBytesPerFuel)).op(op.i64ShrU);
  });
  ledger.check();
}

/** Pages are paid for only if granted: allocators ask for too much, then for less. */
export function meterGrowth(parts: FunctionParts, { surcharges, growthRefusedGlobal }: Plan): void {
  const { out, frame, splice, ledger, counter } = parts;
  const pages = frame.scratch("i64");
  const operand = frame.scratch("i32");
  splice.before();
  out.op(op.localTee, operand).op(op.localGet, operand);
  out.op(op.i64ExtendI32U).op(op.localSet, pages);
  if (surcharges) ledger.owe(SURCHARGES.growFuel);
  ledger.settle();
  ledger.check();

  splice.after();
  out.op(op.localTee, operand).op(op.localGet, operand).i32Const(-1).op(op.i32Eq);
  out.op(op.globalSet, growthRefusedGlobal);
  if (!surcharges) return;
  out.op(op.globalGet, growthRefusedGlobal).op(op.if, EMPTY_BLOCK).op(op.else);
  counter.spendComputed(() => {
    out.op(op.localGet, pages).i64Const(SURCHARGES.grownPageFuel).op(op.i64Mul);
  });
  out.op(op.end);
  ledger.check();
}
