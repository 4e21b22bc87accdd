import { invalidModule, refusedFeature } from "../refusal.ts";
import { FUNCREF, FUNCTION_TYPE } from "./opcodes.ts";
import type { Reader } from "./reader.ts";
import type { Writer } from "./writer.ts";

export type ValueType = "i32" | "i64" | "f32" | "f64" | "v128";

export interface Signature {
  params: ValueType[];
  results: ValueType[];
}

export const TYPE_CODES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b };
const TYPES_DOWN_FROM_I32: ValueType[] = ["i32", "i64", "f32", "f64", "v128"];

const EXTERNREF = 0x6f;
const EXNREF = 0x69;
const FIRST_REFERENCE_CODE = 0x63;
const LAST_REFERENCE_CODE = 0x74;
/** rec, sub final, sub, array and struct. */
const GC_TYPE_FORMS = [0x4e, 0x4f, 0x50, 0x5e, 0x5f];

export function readValueType(reader: Reader): ValueType {
  const code = reader.byte();
  const type = TYPES_DOWN_FROM_I32[TYPE_CODES.i32 - code];
  if (type !== undefined) return type;
  if (code === FUNCREF || code === EXTERNREF) throw refusedFeature("reference types");
  if (code === EXNREF) throw refusedFeature("exceptions");
  if (code >= FIRST_REFERENCE_CODE && code <= LAST_REFERENCE_CODE) {
    throw refusedFeature("garbage-collected types");
  }
  throw invalidModule("a value type is unknown");
}

export function readSignature(reader: Reader): Signature {
  const form = reader.byte();
  if (GC_TYPE_FORMS.includes(form)) throw refusedFeature("garbage-collected types");
  if (form !== FUNCTION_TYPE) throw invalidModule("a type is unknown");
  const params = reader.list("arity", readValueType);
  return { params, results: reader.list("arity", readValueType) };
}

export function writeSignature(out: Writer, { params, results }: Signature): void {
  out.byte(FUNCTION_TYPE);
  for (const types of [params, results]) out.list(types, (type) => out.byte(TYPE_CODES[type]));
}

export function isFloat(type: ValueType): type is "f32" | "f64" {
  return type === "f32" || type === "f64";
}

/** Looks up an index that the module gave. */
export function indexed<T>(items: readonly T[], index: number): T {
  if (index < 0 || index >= items.length) throw invalidModule("an index is out of range");
  return items[index];
}
