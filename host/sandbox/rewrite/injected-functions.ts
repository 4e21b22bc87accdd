// The functions added after the module's own: a gate for each import, then the host's controls.
import {
  type Export,
  type Global,
  type ModuleOutline,
  signatureOf,
} from "../binary/module-outline.ts";
import { EMPTY_BLOCK, op, simd } from "../binary/opcodes.ts";
import { type Signature, TYPE_CODES } from "../binary/types.ts";
import type { Writer } from "../binary/writer.ts";
import { pushForHost } from "./canonical-nan.ts";
import { CounterCode, FUEL_SHIFT, ONE_FUEL, STACK_EMPTY, STACK_FULL } from "./counter.ts";
import type { Plan } from "./plan.ts";
import { Probes } from "./probes.ts";

/** Exported accessors. Numbers cross as f64, because an i64 would allocate a BigInt. */
export interface Controls {
  /** Negative once it has run out. */
  fuel(): number;
  /** Sets the fuel, empties the stack and forgets a refused growth. */
  begin(fuel: number): void;
  /** `begin`, a call to the export at that place among `entriesOf`, and `fuel`, in one crossing. */
  enter(entry: number, argument: number, fuel: number): number;
  /** Returns the fuel left, or -1. */
  spend(fuel: number): number;
  stackFull(): number;
  growthRefused(): number;
  readGlobalWord(word: number): bigint;
  writeGlobalWord(word: number, bits: bigint): void;
}

export interface InjectedFunction {
  typeIndex: number;
  control?: keyof Controls;
  /** Writes the local declarations and the code, without its final `end`. */
  write(out: Writer): void;
}

/** 64 bits of a mutable global. A vector has two. */
interface GlobalWord {
  index: number;
  type: Global["type"];
  lane: number;
}

const NO_LOCALS = 0;
const F64_MINUS_ONE = [op.f64Const, 0, 0, 0, 0, 0, 0, 0xf0, 0xbf];

const TO_WORD = {
  i32: [op.i64ExtendI32U],
  i64: [],
  f32: [op.i32ReinterpretF32, op.i64ExtendI32U],
  f64: [op.i64ReinterpretF64],
  v128: [op.simdPrefix, simd.i64x2ExtractLane],
};
const FROM_WORD = {
  i32: [op.i32WrapI64],
  i64: [],
  f32: [op.i32WrapI64, op.f32ReinterpretI32],
  f64: [op.f64ReinterpretI64],
  v128: [op.simdPrefix, simd.i64x2ReplaceLane],
};

export function globalWords(globals: Global[]): GlobalWord[] {
  return globals.flatMap(({ type, mutable }, index) => {
    if (!mutable) return [];
    return (type === "v128" ? [0, 1] : [0]).map((lane) => ({ index, type, lane }));
  });
}

/** The exported functions that take one i32 and return nothing. */
export function entriesOf(outline: ModuleOutline): Export[] {
  return outline.exports.filter(({ kind, index }) => {
    if (kind !== "function") return false;
    const { params, results } = signatureOf(outline, index);
    return params.length === 1 && params[0] === "i32" && results.length === 0;
  });
}

export function injectedFunctions(plan: Plan): InjectedFunction[] {
  const gates = plan.outline.imports.map(({ typeIndex }, index) => ({
    typeIndex,
    write: (out: Writer) => writeGate(out, plan, index),
  }));
  const control = (
    name: keyof Controls,
    signature: Signature,
    writeCode: (out: Writer, plan: Plan) => void,
  ): InjectedFunction => ({
    typeIndex: plan.addType(signature),
    control: name,
    write: (out) => writeCode(out.byte(NO_LOCALS), plan),
  });
  return [
    ...gates,
    control("fuel", { params: [], results: ["f64"] }, pushFuel),
    control("begin", { params: ["f64"], results: [] }, writeBegin),
    control("enter", { params: ["i32", "i32", "f64"], results: ["f64"] }, writeEnter),
    control("spend", { params: ["f64"], results: ["f64"] }, writeSpend),
    control("stackFull", { params: [], results: ["i32"] }, (out) => {
      out.op(op.globalGet, plan.counterGlobal).op(op.i32WrapI64).i32Const(STACK_FULL).op(op.i32And);
    }),
    control("growthRefused", { params: [], results: ["i32"] }, (out) => {
      out.op(op.globalGet, plan.growthRefusedGlobal);
    }),
    control("readGlobalWord", { params: ["i32"], results: ["i64"] }, writeGlobalReader),
    control("writeGlobalWord", { params: ["i32", "i64"], results: [] }, writeGlobalWriter),
  ];
}

/**
 * Calls, table entries and exports all reach an import through its gate, so the host never runs
 * for a guest that is out of fuel, and never sees an engine's NaN.
 */
function writeGate(out: Writer, plan: Plan, importIndex: number): void {
  const { params } = signatureOf(plan.outline, importIndex);
  out.list([TYPE_CODES.i64], (type) => out.u32(1).byte(type));
  const counter = new CounterCode(out, plan.counterGlobal, params.length);
  counter.load();
  counter.checkFuel();
  const probes = plan.probing && new Probes(plan.probing, importIndex, { out, counter });
  probes?.enter(0, 1);
  pushForHost(out, params, 0);
  out.op(op.call, importIndex);
  if (!probes) return;
  counter.load();
  probes.leave();
}

function pushFuel(out: Writer, plan: Plan): void {
  out.op(op.globalGet, plan.counterGlobal).i64Const(FUEL_SHIFT).op(op.i64ShrS);
  out.op(op.f64ConvertI64S);
}

/** Takes the stack's bits and then an f64 of fuel from the operand stack. */
function storeCounter(out: Writer, plan: Plan): void {
  out.op(op.i64TruncF64S).i64Const(FUEL_SHIFT).op(op.i64Shl).op(op.i64Or);
  out.op(op.globalSet, plan.counterGlobal);
}

function writeBegin(out: Writer, plan: Plan, fuelLocal = 0): void {
  storeCounter(out.i64Const(STACK_EMPTY).op(op.localGet, fuelLocal), plan);
  out.i32Const(0).op(op.globalSet, plan.growthRefusedGlobal);
}

function writeEnter(out: Writer, plan: Plan): void {
  writeBegin(out, plan, 2);
  writeSwitch(out, entriesOf(plan.outline), ({ index }) => {
    out.op(op.localGet, 1).op(op.call, plan.callTarget(index));
    pushFuel(out, plan);
  });
}

function writeSpend(out: Writer, plan: Plan): void {
  out.op(op.globalGet, plan.counterGlobal);
  out.i64Const(ONE_FUEL - 1).op(op.i64And);
  pushFuel(out, plan);
  // Stopping at -1 keeps any charge, however large or often repeated, from wrapping round.
  out.op(op.localGet, 0).op(op.f64Sub).bytes(F64_MINUS_ONE).op(op.f64Max).op(op.localTee, 0);
  storeCounter(out, plan);
  out.op(op.localGet, 0);
}

function writeGlobalReader(out: Writer, plan: Plan): void {
  writeSwitch(out, globalWords(plan.outline.globals), ({ index, type, lane }) => {
    out.op(op.globalGet, index).bytes(TO_WORD[type]);
    if (type === "v128") out.byte(lane);
  });
}

function writeGlobalWriter(out: Writer, plan: Plan): void {
  writeSwitch(out, globalWords(plan.outline.globals), ({ index, type, lane }) => {
    if (type === "v128") out.op(op.globalGet, index);
    out.op(op.localGet, 1).bytes(FROM_WORD[type]);
    if (type === "v128") out.byte(lane);
    out.op(op.globalSet, index);
  });
}

/** Runs the case for the item that the first parameter numbers. */
function writeSwitch<Item>(out: Writer, items: Item[], writeCase: (item: Item) => void): void {
  for (let i = 0; i <= items.length; i++) out.op(op.block, EMPTY_BLOCK);
  out.op(op.localGet, 0).op(op.brTable, items.length);
  for (let i = 0; i <= items.length; i++) out.u32(i);
  for (const item of items) {
    out.op(op.end);
    writeCase(item);
    out.op(op.return);
  }
  out.op(op.end).op(op.unreachable);
}
