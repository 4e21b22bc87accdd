// How a host function is declared. The WIT, the linker, the AssemblyScript externs and the API
// reference are all generated from these declarations.
import type { Capability } from "../../../kernel/formats/capabilities.ts";
import type { HostContext } from "../context.ts";

// Not `modyard:mod`: wit-bindgen would make that a Rust module named `mod`, which is a keyword.
export const ABI_PACKAGE = "modyard:abi";
export const ABI_VERSION = "0.1.0";

/** Lets a function write a list result straight into the mod's memory, saving a copy. */
export interface ListSource {
  /** In elements. */
  readonly length: number;
  fill(bytes: Uint8Array): void;
}

/** Lists are views of the mod's memory: copy whatever must outlive the function. */
interface ParamValues {
  bool: boolean;
  u32: number;
  s32: number;
  f32: number;
  f64: number;
  string: string;
  "list<u8>": Uint8Array;
  "list<u32>": Uint32Array;
  "list<f32>": Float32Array;
}

interface ResultValues {
  bool: boolean;
  u32: number;
  f32: number;
  f64: number;
  string: string;
  "list<u8>": Uint8Array | ListSource;
  "list<u32>": Uint32Array | ListSource;
  "list<s32>": Int32Array;
  "list<f32>": Float32Array;
  "list<string>": string[];
}

export type ParamType = keyof ParamValues;
export type ResultType = keyof ResultValues;
type Param = readonly [name: string, type: ParamType];
type Arguments<Params extends readonly Param[]> = {
  [Index in keyof Params]: ParamValues[Params[Index][1]];
};

export interface FunctionSignature {
  doc: string;
  /** Any one of these admits the import. Without them, every mod may import it. */
  capabilities?: readonly Capability[];
  /** The base price. Lists and strings add their own, and `run` charges for any other work. */
  fuel: number;
  params: readonly Param[];
  result?: ResultType;
}

export interface HostFunction<Params extends readonly Param[], Result> extends FunctionSignature {
  params: Params;
  result?: Result & ResultType;
  run(
    context: HostContext,
    ...args: Arguments<Params>
  ): Result extends ResultType ? ResultValues[Result] : unknown;
}

export function hostFunction<
  const Params extends readonly Param[],
  Result extends ResultType | undefined = undefined,
>(declaration: HostFunction<Params, Result>): HostFunction<Params, Result> {
  return declaration;
}

export interface HostInterface {
  doc: string;
  functions: Record<string, FunctionSignature>;
}

/** The name of an interface as a core module imports or exports it. */
export function qualifiedName(interfaceName: string): string {
  return `${ABI_PACKAGE}/${interfaceName}@${ABI_VERSION}`;
}

export const RUN_SYSTEM_EXPORT = "run-system";
export const START_EXPORT = `${qualifiedName("startup")}#start`;
export const REALLOC_EXPORT = "cabi_realloc";
export const MEMORY_EXPORT = "memory";
