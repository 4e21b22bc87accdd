// Drives the AssemblyScript compiler. Importing this takes most of a second, so do it lazily.
import * as as from "assemblyscript";
import binaryen from "assemblyscript/binaryen";
import { REALLOC_EXPORT, RUN_SYSTEM_EXPORT, START_EXPORT } from "../../host/api/abi/declaration.ts";
import { ASSEMBLY_ENTRY } from "../../host/packages/mod/code.ts";
import {
  type Diagnostic,
  fileError,
  hasErrors,
  InputError,
} from "../../kernel/formats/diagnostic.ts";
import { checkExports, checkGlobals, checkImports, checkSdkPaths } from "./code-checks.ts";
import { isAuthors, takeDiagnostics } from "./compiler-diagnostics.ts";
import { ENTRY_FILE, entryText } from "./entry.ts";
import { withFunctionRanges } from "./function-ranges.ts";
import { GENERATED_FILE } from "./generate/accessors.ts";
import type { SystemPlan } from "./generate/plan.ts";
import { newProgram, OPTIMISE_LEVEL, Parser, SHRINK_LEVEL } from "./program.ts";
import type { SourceFiles } from "./source-files.ts";

export interface Assembled {
  wasm: Uint8Array;
  sourceMap: string;
  warnings: Diagnostic[];
}

/** The ABI's names are not identifiers, so the entry file exports these. */
const EXPORT_NAMES = {
  runSystem: RUN_SYSTEM_EXPORT,
  reallocate: REALLOC_EXPORT,
  start: START_EXPORT,
};

/**
 * The author's functions, and the SDK's that may call the host. Inlining one would lose a frame from
 * a fault's trace, or put the fault on a line of the SDK's. `@inline` still applies to them.
 */
function keepAsFunctions(program: as.Program, module: as.Module): void {
  const kept = [...program.instancesByName.values()]
    .filter((element) => element instanceof as.Function)
    // A field's getter and setter have no body.
    .filter(({ prototype }) => prototype.bodyNode !== null)
    .map(({ internalName }) => internalName)
    .filter((name) => /^([^~]|~lib\/modyard\/sdk\/(?!vec3|quat|maths|boundary\/lanes))/.test(name));
  for (const pattern of ["start:assembly/*", ...kept]) {
    module.setPassArgument("no-inline", pattern);
    module.runPasses(["no-inline"]);
  }
}

/** The pass that adds the collector's stack remakes functions, and forgets top-level code's lines. */
function restoreTopLevelLines(program: as.Program, module: as.Module): void {
  for (const { startFunction, source } of program.filesByName.values()) {
    const compiled = module.getFunction(startFunction.internalName);
    if (compiled && isAuthors(source)) startFunction.addDebugInfo(module, compiled);
  }
}

function emit(module: as.Module): { wasm: Uint8Array<ArrayBuffer>; sourceMap: string } {
  const wrapped: binaryen.Module = binaryen.wrapModule(module.ref);
  for (const [compiledName, abiName] of Object.entries(EXPORT_NAMES)) {
    const { value } = binaryen.getExportInfo(wrapped.getExport(compiledName));
    wrapped.removeExport(compiledName);
    wrapped.addFunctionExport(value, abiName);
  }
  as.optimize(module, OPTIMISE_LEVEL, SHRINK_LEVEL, true, false);
  const { binary, sourceMap } = wrapped.emitBinary("map");
  return { wasm: new Uint8Array(binary), sourceMap: sourceMap ?? "" };
}

function compile(files: SourceFiles, systems: readonly SystemPlan[]): Assembled {
  const program = newProgram();
  const diagnostics: Diagnostic[] = [];
  const checkpoint = (...more: Diagnostic[]): void => {
    diagnostics.push(...takeDiagnostics(program), ...more);
    if (hasErrors(diagnostics)) throw new InputError(diagnostics);
  };

  const parser = new Parser(program, files);
  parser.add(GENERATED_FILE, false);
  parser.add(ASSEMBLY_ENTRY, false);
  checkpoint(...checkSdkPaths(program.sources));
  parser.add(ENTRY_FILE, true, entryText(systems, program.sources));
  as.initializeProgram(program);
  const module = as.compile(program);
  try {
    checkpoint(...checkGlobals(program), ...checkExports(program));
    restoreTopLevelLines(program, module);
    keepAsFunctions(program, module);
    const { wasm, sourceMap } = emit(module);
    checkpoint(...checkImports(wasm, program));
    return { wasm, sourceMap: withFunctionRanges(sourceMap, program), warnings: diagnostics };
  } finally {
    module.dispose();
  }
}

/** Throws InputError with the compiler's diagnostics. */
export function assemble(files: SourceFiles, systems: readonly SystemPlan[]): Assembled {
  try {
    return compile(files, systems);
  } catch (error) {
    if (error instanceof InputError) throw error;
    // AssemblyScript throws, rather than reports, on deep nesting and on some odd programs.
    const message = `the compiler failed on this mod (${error}). Write the latest change more simply.`;
    throw new InputError([fileError(ASSEMBLY_ENTRY, "compiler-failed", message)]);
  }
}
