import { type ModuleOutline, readOutline, signatureOf } from "../binary/module-outline.ts";
import type { Signature } from "../binary/types.ts";
import { DEFAULT_MAX_MEMORY_BYTES, PAGE_BYTES, within } from "../limits.ts";
import { invalidModule, ModuleRefused } from "../refusal.ts";
import { type WrittenModule, writeModule } from "./module-writer.ts";
import { Plan } from "./plan.ts";
import type { Run } from "./probes.ts";

export interface RewriteOptions {
  /** Clamps the memory's maximum, rounded down to whole pages. 64 MiB by default. */
  maxMemoryBytes?: number;
  /** True by default. Without them prices are Wasmtime's, and fuel does not bound bulk work. */
  surcharges?: boolean;
}

export type ModuleImport = { module: string; name: string } & Signature;
export type ModuleExport =
  ({ kind: "function" } & Signature) | { kind: "memory" | "table" | "global" };

export interface RewrittenModule {
  bytes: Uint8Array<ArrayBuffer>;
  /** The original module's. */
  imports: ModuleImport[];
  /** The original module's. */
  exports: Map<string, ModuleExport>;
  /** Starts the name of every injected export, such as `${controlPrefix}begin`. */
  controlPrefix: string;
}

/** A rewritten module with what the sandbox needs to explain and snapshot its instances. */
export interface Rewriting extends RewrittenModule, WrittenModule {
  outline: ModuleOutline;
  /** How many places the module's own functions have moved up by. */
  indexShift: number;
}

const WASM32_MAX_PAGES = 65_536;

/** Adds fuel, a stack limit and canonical NaNs to a module, or throws `ModuleRefused`. */
export function rewrite(bytes: Uint8Array, options?: RewriteOptions): RewrittenModule {
  const { bytes: metered, imports, exports, controlPrefix } = rewriteInFull(bytes, options);
  return { bytes: metered, imports, exports, controlPrefix };
}

/** Given `runs`, it also adds probes, and lists there what they number. */
export function rewriteInFull(
  bytes: Uint8Array,
  options: RewriteOptions = {},
  runs?: Run[],
): Rewriting {
  const { maxMemoryBytes = DEFAULT_MAX_MEMORY_BYTES, surcharges = true } = options;
  if (!(maxMemoryBytes >= 0)) throw new RangeError("maxMemoryBytes must be 0 or more.");
  const maxPages = Math.min(Math.floor(maxMemoryBytes / PAGE_BYTES), WASM32_MAX_PAGES);
  within("moduleBytes", bytes.length);

  // Reading comes first and trusts nothing, so that a feature is refused by name even where the
  // engine lacks it, and limits hold before the engine does any work.
  const original = new Uint8Array(bytes);
  const outline = readOutline(original);
  checkInitialMemory(outline, maxPages);
  const written = writeModule(new Plan(outline, surcharges, runs), maxPages);
  // It is the original that must be valid: in the output, an index one past the end would be the
  // counter's.
  validate(original);
  return {
    ...written,
    outline,
    indexShift: runs ? 1 : 0,
    imports: importsOf(outline),
    exports: exportsOf(outline),
  };
}

function checkInitialMemory({ memory }: ModuleOutline, maxPages: number): void {
  if (memory === undefined || memory.initial <= maxPages) return;
  const size = (pages: number): string => `${(pages * PAGE_BYTES) / (1024 * 1024)} MiB`;
  throw new ModuleRefused(
    "memory",
    `The module starts with ${size(memory.initial)} of memory, and the limit is ${size(maxPages)}. ` +
      "Lower its initial memory, or raise the limit.",
  );
}

function validate(bytes: Uint8Array<ArrayBuffer>): void {
  if (WebAssembly.validate(bytes)) return;
  try {
    // Only compiling gives the reason.
    new WebAssembly.Module(bytes);
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) throw invalidModule(reasonOf(error));
  }
  throw invalidModule("the engine rejects it");
}

/** Engines quote the module's own names, which may be long or hold terminal escapes. */
function reasonOf({ message }: Error): string {
  const reason = message.replace("WebAssembly.Module(): ", "");
  return reason.slice(0, 300).replace(/[^ -~]/g, "?");
}

function importsOf(outline: ModuleOutline): ModuleImport[] {
  return outline.imports.map(({ module, name }, i) => ({
    module,
    name,
    ...signatureOf(outline, i),
  }));
}

function exportsOf(outline: ModuleOutline): Map<string, ModuleExport> {
  return new Map(
    outline.exports.map(({ name, kind, index }) => [
      name,
      kind === "function" ? { kind, ...signatureOf(outline, index) } : { kind },
    ]),
  );
}
