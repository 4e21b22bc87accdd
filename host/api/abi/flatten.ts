// The canonical ABI's core signatures for the types that host functions use.
import type { FunctionSignature, ParamType, ResultType } from "./declaration.ts";

export type CoreType = "i32" | "f32" | "f64";

export interface CoreSignature {
  params: CoreType[];
  results: CoreType[];
}

/** Strings and lists travel as a pointer and a length. */
export function isIndirect(type: ParamType | ResultType | undefined): boolean {
  return type === "string" || (type?.startsWith("list<") ?? false);
}

function flatten(type: ParamType | ResultType): CoreType[] {
  if (isIndirect(type)) return ["i32", "i32"];
  return [type === "f32" || type === "f64" ? type : "i32"];
}

/** A result wider than one value is written through a pointer, passed last. */
export function coreSignatureOf({ params, result }: FunctionSignature): CoreSignature {
  const flat = params.flatMap(([, type]) => flatten(type));
  if (isIndirect(result)) return { params: [...flat, "i32"], results: [] };
  return { params: flat, results: result ? flatten(result) : [] };
}
