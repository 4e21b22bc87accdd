import * as as from "assemblyscript";
import type { SourceFiles } from "./source-files.ts";
import { GLOBAL_ALIASES, standardLibrary } from "./standard-library.ts";

export const OPTIMISE_LEVEL = 2;
export const SHRINK_LEVEL = 0;

export function newProgram(): as.Program {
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

/** Feeds a program its sources, starting with the library and the runtime. */
export class Parser {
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
    this.add("~lib/rt/index-incremental.ts", true);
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
