export type RefusalCode = "invalid" | "feature" | "memory" | "limit";

/** The module is at fault. The message names the cause and the fix. */
export class ModuleRefused extends Error {
  override readonly name = "ModuleRefused";
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.code = code;
  }
}

const FIXES = {
  exceptions: "Build it to abort on an error instead.",
  threads: "Build it without atomics or shared memory.",
  "garbage-collected types": "Build it to keep its objects in linear memory.",
  "reference types": "Use one table of functions, only through call_indirect.",
  "relaxed SIMD": "Build it with fixed-width SIMD only.",
  "tail calls": "Build it without the tail-call feature.",
  memory64: "Build it for wasm32.",
  "multiple memories": "Build it with one memory.",
  "custom page sizes": "Build it with 64 KiB pages.",
  "wide arithmetic": "Build it without the wide-arithmetic feature.",
  "table mutation": "Fill the table with active element segments.",
  "segment drops": "Remove data.drop and elem.drop, or use active segments.",
  "extended constant expressions": "Build it without the extended-const feature.",
  "imports that are not functions": "Define memory, tables and globals in the module itself.",
  "the component binary format": "Supply the core module that the component wraps.",
};

export type Feature = keyof typeof FIXES;

export function refusedFeature(feature: Feature): ModuleRefused {
  const message = `The module uses ${feature}, which the sandbox does not allow. ${FIXES[feature]}`;
  return new ModuleRefused("feature", message);
}

export function invalidModule(cause: string): ModuleRefused {
  return new ModuleRefused("invalid", `The module is not valid: ${cause}. Build it again.`);
}
