// One i64 counts both fuel and stack, so a call pays for one load, one store and one test:
//
//   bit 63      bits 62..16    bit 15        bits 14..0
//   out of fuel | fuel left    | stack full  | stack in use, counting up to bit 15
//
// It lives in a global, and in a local while a function runs. A failed check stores it and traps,
// so the two flag bits tell the host why.
import { EMPTY_BLOCK, op } from "../binary/opcodes.ts";
import type { Writer } from "../binary/writer.ts";

export const FUEL_SHIFT = 16;
export const ONE_FUEL = 1 << FUEL_SHIFT;
/** 2^47 - 1: hours of running. The instance holds the rest of a larger budget in reserve. */
export const MAX_COUNTER_FUEL = 0x7fff_ffff_ffff;
export const STACK_FULL = 0x8000;

/**
 * A Chromium worker has about 500 KiB. What is left holds the host's frames and the one guest
 * frame that is made before its check, or is a leaf and has none.
 */
export const STACK_LIMIT_BYTES = 384 * 1024;
export const STACK_UNIT_BYTES = 16;
/** One below the point from which a stack at exactly the limit would set the flag. */
export const STACK_EMPTY = STACK_FULL - STACK_LIMIT_BYTES / STACK_UNIT_BYTES - 1;

/** `i64.const` of both flag bits, which no JavaScript number holds. */
const BOTH_FLAGS = [op.i64Const, 0x80, 0x80, 0x82, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x7f];

/** Writes one function's uses of the counter. None of them disturbs the operand stack. */
export class CounterCode {
  /** How many checks it has written. */
  checks = 0;
  readonly #out: Writer;
  readonly #global: number;
  readonly #local: number;

  constructor(out: Writer, global: number, local: number) {
    this.#out = out;
    this.#global = global;
    this.#local = local;
  }

  load(): void {
    this.#out.op(op.globalGet, this.#global).op(op.localSet, this.#local);
  }

  store(): void {
    this.#out.op(op.localGet, this.#local).op(op.globalSet, this.#global);
  }

  /** Either amount may be negative. */
  spend(fuel: number, stackUnits = 0): void {
    const change = stackUnits - fuel * ONE_FUEL;
    if (change === 0) return;
    this.#out.op(op.localGet, this.#local).i64Const(change).op(op.i64Add);
    this.#out.op(op.localSet, this.#local);
  }

  /** Spends the amount that `pushFuel` computes as an i64. */
  spendComputed(pushFuel: () => void): void {
    this.#out.op(op.localGet, this.#local);
    pushFuel();
    this.#out.i64Const(FUEL_SHIFT).op(op.i64Shl).op(op.i64Sub).op(op.localSet, this.#local);
  }

  /** Pushes, as an f64, the fuel that is left once `debt` is paid. */
  pushFuel(debt: number): void {
    this.#out.op(op.localGet, this.#local).i64Const(FUEL_SHIFT).op(op.i64ShrS);
    this.#out.i64Const(debt).op(op.i64Sub).op(op.f64ConvertI64S);
  }

  checkFuel(): void {
    this.#out.op(op.localGet, this.#local).i64Const(0).op(op.i64LtS);
    this.#trapIf();
  }

  checkFuelAndStack(): void {
    this.#out.op(op.localGet, this.#local).bytes(BOTH_FLAGS).op(op.i64And);
    // The same as "is not 0", for which V8 puts the trap in the way, and jumps over it on every call.
    this.#out.i64Const(STACK_FULL - 1).op(op.i64GtU);
    this.#trapIf();
  }

  /** Traps in place, not in a shared handler, so that the trap's offset names the guest's line. */
  #trapIf(): void {
    this.checks++;
    this.#out.op(op.if, EMPTY_BLOCK);
    this.store();
    this.#out.op(op.unreachable).op(op.end);
  }
}
