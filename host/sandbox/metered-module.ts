import { FrameReader } from "./frames.ts";
import { MeteredInstance, type ModuleFacts } from "./metered-instance.ts";
import { entriesOf, globalWords } from "./rewrite/injected-functions.ts";
import { PROBE_IMPORT, type Run } from "./rewrite/probes.ts";
import {
  type ModuleExport,
  type ModuleImport,
  type RewriteOptions,
  rewriteInFull,
} from "./rewrite/rewrite.ts";

/** A module rewritten and compiled once, to instantiate many times. */
export class MeteredModule {
  /** The original module's. */
  readonly imports: ModuleImport[];
  /** The original module's. */
  readonly exports: Map<string, ModuleExport>;
  readonly #needs: { module: string; name: string }[];
  readonly #compiled: WebAssembly.Module;
  readonly #controlPrefix: string;
  readonly #facts: ModuleFacts;

  /** Throws `ModuleRefused`. `runs` is for the profiler alone. */
  constructor(bytes: Uint8Array, options?: RewriteOptions, runs?: Run[]) {
    const rewriting = rewriteInFull(bytes, options, runs);
    this.#needs = runs ? [...rewriting.imports, PROBE_IMPORT] : rewriting.imports;
    this.imports = rewriting.imports;
    this.exports = rewriting.exports;
    this.#compiled = new WebAssembly.Module(rewriting.bytes);
    this.#controlPrefix = rewriting.controlPrefix;
    this.#facts = {
      globalWordCount: globalWords(rewriting.outline.globals).length,
      entryNames: entriesOf(rewriting.outline).map(({ name }) => name),
      frames: new FrameReader(rewriting),
    };
  }

  /** Runs no guest code. Fuel starts at 0. */
  instantiate(imports: WebAssembly.Imports = {}): MeteredInstance {
    const { exports } = new WebAssembly.Instance(this.#compiled, this.#ownImports(imports));
    const entries = Object.entries(exports);
    const guest = Object.fromEntries(entries.filter(([name]) => this.exports.has(name)));
    Object.setPrototypeOf(guest, null);
    const injected = Object.fromEntries(
      entries
        .filter(([name]) => !this.exports.has(name))
        .map(([name, value]) => [name.slice(this.#controlPrefix.length), value]),
    );
    return new MeteredInstance(Object.freeze(guest), injected, this.#facts);
  }

  /** The engine follows prototypes, which would let a module import `constructor.keys`. */
  #ownImports(offered: WebAssembly.Imports): WebAssembly.Imports {
    const own: WebAssembly.Imports = Object.create(null);
    for (const { module, name } of this.#needs) {
      own[module] ??= Object.create(null);
      if (Object.hasOwn(offered, module) && Object.hasOwn(offered[module], name)) {
        own[module][name] = offered[module][name];
      }
    }
    return own;
  }
}
