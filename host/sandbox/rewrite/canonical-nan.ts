// Engines differ in the sign and payload of the NaNs that arithmetic makes.
//
// A scalar float shows its bits only through a few instructions, so it is mended there and
// arithmetic runs at full speed. A vector has no such gate, since any integer instruction reads its
// lanes, so it is mended after each float operation and never holds an engine's NaN.
import type { FloatShape } from "../binary/instruction-set.ts";
import { op, simd } from "../binary/opcodes.ts";
import type { ValueType } from "../binary/types.ts";
import type { Writer } from "../binary/writer.ts";

const NAN_32 = [0x00, 0x00, 0xc0, 0x7f];
const NAN_64 = [0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xf8, 0x7f];
const V128_CONST = [op.simdPrefix, simd.v128Const];
const BITSELECT = [op.simdPrefix, simd.v128Bitselect];

// `x >= x` fails only for a NaN. On x86 it is one branch, where `x == x` is two.
const CODE: Record<FloatShape, { nan: number[]; selectUnlessNan: number[] }> = {
  f32: { nan: [op.f32Const, ...NAN_32], selectUnlessNan: [op.f32Ge, op.select] },
  f64: { nan: [op.f64Const, ...NAN_64], selectUnlessNan: [op.f64Ge, op.select] },
  f32x4: {
    nan: [...V128_CONST, ...NAN_32, ...NAN_32, ...NAN_32, ...NAN_32],
    selectUnlessNan: [op.simdPrefix, simd.f32x4Eq, ...BITSELECT],
  },
  f64x2: {
    nan: [...V128_CONST, ...NAN_64, ...NAN_64],
    selectUnlessNan: [op.simdPrefix, simd.f64x2Eq, ...BITSELECT],
  },
};

export function typeOfShape(shape: FloatShape): ValueType {
  return shape === "f32" || shape === "f64" ? shape : "v128";
}

/** Pushes a local's value, with each NaN replaced by the positive quiet one. */
export function pushCanonical(out: Writer, shape: FloatShape, local: number): void {
  const { nan, selectUnlessNan } = CODE[shape];
  out.op(op.localGet, local).bytes(nan);
  out.op(op.localGet, local).op(op.localGet, local).bytes(selectUnlessNan);
}

/** Pushes locals that are about to reach the host. */
export function pushForHost(out: Writer, types: ValueType[], firstLocal: number): void {
  for (const [i, type] of types.entries()) {
    if (type === "f32" || type === "f64") pushCanonical(out, type, firstLocal + i);
    else out.op(op.localGet, firstLocal + i);
  }
}
