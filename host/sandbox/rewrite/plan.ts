import { type ModuleOutline, signatureOf } from "../binary/module-outline.ts";
import { EMPTY_BLOCK } from "../binary/opcodes.ts";
import { type Signature, TYPE_CODES } from "../binary/types.ts";
import type { Writer } from "../binary/writer.ts";
import { PROBE_SIGNATURE, type Run } from "./probes.ts";

/**
 * Where the injected parts go. Each comes after the module's own, so every index keeps its
 * meaning, and code that validated without them cannot name them. The exception is a profiled
 * module's probe, an import, which moves every function that is not one up by a place.
 */
export class Plan {
  readonly outline: ModuleOutline;
  readonly surcharges: boolean;
  readonly counterGlobal: number;
  readonly growthRefusedGlobal: number;
  /** The module's types, then the injected ones. */
  readonly types: Signature[];
  readonly probing: { runs: Run[]; probeFunction: number; typeIndex: number } | undefined;
  /** For each type with several results, the index of one with those results alone. */
  readonly #resultTypes = new Map<Signature, number>();
  readonly #callableByHost = new Set<number | null>();

  constructor(outline: ModuleOutline, surcharges: boolean, runs?: Run[]) {
    this.outline = outline;
    this.surcharges = surcharges;
    this.counterGlobal = outline.globals.length;
    this.growthRefusedGlobal = outline.globals.length + 1;
    this.types = [...outline.types];
    this.probing = runs && {
      runs,
      probeFunction: outline.imports.length,
      typeIndex: this.addType(PROBE_SIGNATURE),
    };
    for (const type of outline.types) {
      if (type.results.length < 2) continue;
      this.#resultTypes.set(type, this.addType({ params: [], results: type.results }));
    }
    for (const { kind, index } of outline.exports) {
      if (kind === "function") this.#callableByHost.add(index);
    }
    if (outline.exports.some(({ kind }) => kind === "table")) {
      for (const index of outline.elements.flatMap(({ functions }) => functions)) {
        this.#callableByHost.add(index);
      }
    }
  }

  addType(signature: Signature): number {
    return this.types.push(signature) - 1;
  }

  /** What to call in a function's place: an import's gate, or else the function itself. */
  callTarget(functionIndex: number): number {
    const { imports, functions } = this.outline;
    const index = functionIndex < imports.length ? functions.length + functionIndex : functionIndex;
    return this.probing ? index + 1 : index;
  }

  isCallableByHost(functionIndex: number): boolean {
    return this.#callableByHost.has(functionIndex);
  }

  /** Writes the type of a block that yields a function's results. */
  writeResultBlockType(out: Writer, functionIndex: number): void {
    const signature = signatureOf(this.outline, functionIndex);
    const typeIndex = this.#resultTypes.get(signature);
    if (typeIndex !== undefined) out.signed(typeIndex);
    else out.byte(signature.results.length === 0 ? EMPTY_BLOCK : TYPE_CODES[signature.results[0]]);
  }
}
