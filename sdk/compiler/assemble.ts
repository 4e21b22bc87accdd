// Drives the AssemblyScript compiler. Importing this takes most of a second, so do it lazily.
import * as as from "assemblyscript";
import binaryen from "assemblyscript/binaryen";
import { REALLOC_EXPORT, RUN_SYSTEM_EXPORT, START_EXPORT } from "../../host/api/abi/declaration.ts";
import { type Diagnostic, hasErrors, InputError } from "../../kernel/formats/diagnostic.ts";
import { checkGlobals, checkImports } from "./code-checks.ts";
import { takeDiagnostics } from "./compiler-diagnostics.ts";
import { ENTRY_FILE, entryText } from "./entry.ts";
import { GENERATED_FILE } from "./generate/accessors.ts";
import type { SystemPlan } from "./generate/plan.ts";
import { MAIN_FILE, type SourceFiles } from "./source-files.ts";
import { GLOBAL_ALIASES, standardLibrary } from "./standard-library.ts";

export interface Assembled {
  wasm: Uint8Array;
  sourceMap: string;
  warnings: Diagnostic[];
}

const OPTIMISE_LEVEL = 2;
const SHRINK_LEVEL = 0;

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
    .filter((name) => /^(assembly\/|~lib\/modyard\/sdk\/(?!vec3|quat))/.test(name));
  for (const pattern of ["start:assembly/*", ...kept]) {
    module.setPassArgument("no-inline", pattern);
    module.runPasses(["no-inline"]);
  }
}

function newProgram(): as.Program {
  const options = as.newOptions();
  as.setStackSize(options, as.DEFAULT_STACK_SIZE);
  as.setSourceMap(options, true);
  as.setDebugInfo(options, true);
  as.setExportStart(options, "start");
  as.setFeature(options, as.FEATURE_SIMD, true);
  as.setOptimizeLevelHints(options, OPTIMISE_LEVEL, SHRINK_LEVEL);
  for (const [alias, name] of Object.entries(GLOBAL_ALIASES))
    as.addGlobalAlias(options, alias, name);
  return as.newProgram(options);
}

class Parser {
  readonly #program: as.Program;
  readonly #files: SourceFiles;
  readonly #library: Map<string, string>;

  constructor(program: as.Program, files: SourceFiles) {
    this.#program = program;
    this.#files = files;
    this.#library = standardLibrary(files);
    for (const [name, text] of this.#library) {
      // Top-level files define the globals. The rest are parsed when imported.
      if (!name.includes("/")) as.parse(program, text, `~lib/${name}.ts`, false);
    }
  }

  /** Parses a file and all that it imports. */
  add(path: string, isEntry: boolean, text = this.#read(path)): void {
    as.parse(this.#program, text ?? null, path, isEntry);
    for (let next = as.nextFile(this.#program); next; next = as.nextFile(this.#program)) {
      const found = [`${next}.ts`, `${next}/index.ts`].find((one) => this.#read(one) !== undefined);
      const file = found ?? `${next}.ts`;
      as.parse(this.#program, this.#read(file) ?? null, file, false);
    }
  }

  #read(path: string): string | undefined {
    const name = /^~lib\/(.+)\.ts$/.exec(path)?.[1];
    return this.#library.get(name ?? "") ?? this.#files.read(path);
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

/** Throws InputError with the compiler's diagnostics. */
export function assemble(files: SourceFiles, systems: readonly SystemPlan[]): Assembled {
  const program = newProgram();
  const diagnostics: Diagnostic[] = [];
  const checkpoint = (...more: Diagnostic[]): void => {
    diagnostics.push(...takeDiagnostics(program), ...more);
    if (hasErrors(diagnostics)) throw new InputError(diagnostics);
  };

  const parser = new Parser(program, files);
  parser.add("~lib/rt/index-incremental.ts", true);
  parser.add(GENERATED_FILE, false);
  parser.add(MAIN_FILE, false);
  checkpoint();
  parser.add(ENTRY_FILE, true, entryText(systems, program.sources));
  as.initializeProgram(program);
  const module = as.compile(program);
  try {
    checkpoint(...checkGlobals(program));
    keepAsFunctions(program, module);
    const { wasm, sourceMap } = emit(module);
    checkpoint(...checkImports(wasm, program));
    return { wasm, sourceMap, warnings: diagnostics };
  } finally {
    module.dispose();
  }
}
