import { readFunctionNames } from "../binary/function-names.ts";
import { readOutline } from "../binary/module-outline.ts";
import type { MeteredInstance } from "../metered-instance.ts";
import { MeteredModule } from "../metered-module.ts";
import { PROBE_IMPORT, type Run } from "../rewrite/probes.ts";
import type { RewriteOptions } from "../rewrite/rewrite.ts";
import { CallTree } from "./call-tree.ts";

export interface FunctionFacts {
  /** From the name section: the module's own text. */
  name?: string;
  /** Where its code starts in the original module. An import has none. */
  start?: number;
}

/** A module that behaves as its `MeteredModule` does, more slowly, and counts where its fuel goes. */
export class ProbedModule {
  readonly calls: CallTree;
  /** By index, imports first. */
  readonly functions: FunctionFacts[];
  readonly metered: MeteredModule;

  /** Throws `ModuleRefused`, also if it is only the probes that make the module too large. */
  constructor(bytes: Uint8Array, options?: RewriteOptions) {
    const runs: Run[] = [];
    this.metered = new MeteredModule(bytes, options, runs);
    this.calls = new CallTree(runs);
    const { nameSection = new Uint8Array(), functions, imports, bodies } = readOutline(bytes);
    const names = readFunctionNames(nameSection, functions.length);
    this.functions = functions.map((_, index) => ({
      name: names.get(index),
      start: bodies[index - imports.length]?.offset,
    }));
  }

  instantiate(imports: WebAssembly.Imports = {}): MeteredInstance {
    const probe = { [PROBE_IMPORT.name]: this.calls.probe };
    return this.metered.instantiate({ ...imports, [PROBE_IMPORT.module]: probe });
  }
}
