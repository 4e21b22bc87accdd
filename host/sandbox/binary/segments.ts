import { invalidModule, refusedFeature } from "../refusal.ts";
import { FUNCREF, op, simd } from "./opcodes.ts";
import type { Reader } from "./reader.ts";

export interface Span {
  start: number;
  length: number;
}

export interface ElementSegment {
  /** The first table entry that it fills. Only an active segment has one. */
  start: number | undefined;
  /** Function indices; null is an empty entry. */
  functions: (number | null)[];
}

const INACTIVE = 1;
const HAS_INDEX = 2;
const HAS_EXPRESSIONS = 4;

/** Reads a constant expression, and returns its value, unsigned, if it is an i32. */
export function readConstant(reader: Reader): number {
  const opcode = reader.byte();
  let value = 0;
  if (opcode === op.i32Const) value = reader.s32() >>> 0;
  else if (opcode === op.i64Const) reader.skipNumber();
  else if (opcode === op.f32Const) reader.skip(4);
  else if (opcode === op.f64Const) reader.skip(8);
  else if (opcode === op.simdPrefix && reader.u32() === simd.v128Const) reader.skip(16);
  else throw refusedFeature("extended constant expressions");
  readEnd(reader);
  return value;
}

function readEnd(reader: Reader): void {
  if (reader.byte() !== op.end) throw refusedFeature("extended constant expressions");
}

function readFunctionReference(reader: Reader): number | null {
  const opcode = reader.byte();
  if (opcode !== op.refFunc && opcode !== op.refNull) throw refusedFeature("reference types");
  const index = reader.u32();
  readEnd(reader);
  return opcode === op.refFunc ? index : null;
}

export function readElementSegment(reader: Reader): ElementSegment {
  const flags = reader.u32();
  if (flags > (INACTIVE | HAS_INDEX | HAS_EXPRESSIONS)) throw invalidModule("a segment is unknown");
  const active = !(flags & INACTIVE);
  if (active && flags & HAS_INDEX) reader.u32();
  const start = active ? readConstant(reader) : undefined;
  if (flags & (INACTIVE | HAS_INDEX)) {
    const functionKind = flags & HAS_EXPRESSIONS ? FUNCREF : 0;
    if (reader.byte() !== functionKind) throw refusedFeature("reference types");
  }
  const readEntry = flags & HAS_EXPRESSIONS ? readFunctionReference : () => reader.u32();
  return { start, functions: reader.list("tableEntries", readEntry) };
}

/** The memory that an active data segment fills. */
export function readDataSegment(reader: Reader): Span | undefined {
  const flags = reader.u32();
  if (flags === HAS_INDEX) reader.u32();
  const start = flags === INACTIVE ? undefined : readConstant(reader);
  const { length } = reader.sized().rest();
  return start === undefined ? undefined : { start, length };
}
