import type {
  ClassDocument,
  ComponentDocument,
  IoDeclaration,
} from "../../../../kernel/formats/documents.ts";
import { withCommas } from "../../../../kernel/formats/figures.ts";
import { isStructured } from "../../../../kernel/formats/structured-components.ts";
import { breakOutputs, inherit, lineageOf, MAX_ANCESTORS } from "../../catalogue/inheritance.ts";
import type { Definition } from "../documents/definition.ts";
import type { Definitions } from "../documents/definitions.ts";

/** Components, keyvalues, variants, inputs and outputs, over a class and all its ancestors. */
const MAX_INHERITED_ENTRIES = 1024;

/** A class with its ancestors applied, less any key that one of them got wrong. */
export class ResolvedClass {
  readonly id: string;
  readonly value: ClassDocument;
  readonly lineage: readonly Definition<"class">[];
  readonly #flawed: Definition<"class">[];

  constructor(id: string, value: ClassDocument, lineage: readonly Definition<"class">[]) {
    this.id = id;
    this.value = value;
    this.lineage = lineage;
    this.#flawed = lineage.filter((ancestor) => !ancestor.isSound());
  }

  /** Undefined if a mistake hides one. Of a repeated name, one was meant to be something else. */
  partNames(): string[] | undefined {
    const names = (this.value.parts ?? []).map(({ name }) => name);
    return this.isSound("parts") && new Set(names).size === names.length ? names : undefined;
  }

  /** Whether what it lacks under these keys is really lacking. */
  isSound(...keys: (keyof ClassDocument)[]): boolean {
    return this.#flawed.every((ancestor) => keys.every((key) => ancestor.isSound(`/${key}`)));
  }
}

function sizeOf(...tables: (object | undefined)[]): number {
  return tables.reduce((sum, table) => sum + (table ? Object.keys(table).length : 0), 0);
}

/** Resolves the classes under check, each once. */
export class ClassTable {
  readonly #definitions: Definitions;
  /** A string says which limit the class is past. */
  readonly #resolved = new Map<string, ResolvedClass | string | undefined>();
  readonly #sizes = new Map<Definition<"class">, number>();
  #portNames?: Set<string>;
  #publicInputs?: Set<string>;

  constructor(definitions: Definitions) {
    this.#definitions = definitions;
  }

  /** Undefined if the class or its ancestry is at fault, or needs an absent mod. */
  get(id: string | undefined): ResolvedClass | undefined {
    const resolved = id === undefined ? undefined : this.#lookUp(id);
    return typeof resolved === "string" ? undefined : resolved;
  }

  limitPassedBy(id: string): string | undefined {
    const resolved = this.#lookUp(id);
    return typeof resolved === "string" ? resolved : undefined;
  }

  /** False if a mistake, or a component of an absent mod, may be hiding an input or an output. */
  hasKnownIo(resolved: ResolvedClass): boolean {
    const isKnown = (name: string): boolean =>
      isStructured(name) || this.#definitions.named(name, "component")?.isSound("/io") === true;
    return (
      resolved.isSound("io", "components", "parts", "systems", "joints", "destructible") &&
      Object.keys(resolved.value.components ?? {}).every(isKnown)
    );
  }

  /** Every input and output of any class or component. */
  portNames(): ReadonlySet<string> {
    this.#portNames ??= new Set([
      ...this.#declarations().flatMap(({ inputs, outputs }) =>
        Object.keys({ ...inputs, ...outputs }),
      ),
      ...this.#definitions
        .ofKind("class")
        .flatMap(({ value }) => Object.keys(breakOutputs(value).outputs ?? {})),
    ]);
    return this.#portNames;
  }

  publicInputs(): ReadonlySet<string> {
    this.#publicInputs ??= new Set(this.#declarations().flatMap((io) => io.public ?? []));
    return this.#publicInputs;
  }

  #declarations(): IoDeclaration[] {
    const owners = [...this.#definitions.ofKind("class"), ...this.#definitions.ofKind("component")];
    return owners.flatMap(({ value }) => value.io ?? []);
  }

  #lookUp(id: string): ResolvedClass | string | undefined {
    if (!this.#resolved.has(id)) this.#resolved.set(id, this.#resolve(id));
    return this.#resolved.get(id);
  }

  #resolve(id: string): ResolvedClass | string | undefined {
    const ids = lineageOf(id, (one) => {
      const definition = this.#definitions.get(one, "class");
      return definition?.isSound("/extends") ? (definition.value.extends ?? []) : undefined;
    });
    if (ids === "too-many") return `more than ${MAX_ANCESTORS} ancestors`;
    if (ids === "broken") return undefined;
    const lineage = ids.map((one) => this.#definitions.get(one, "class") as Definition<"class">);
    if (lineage.reduce((sum, one) => sum + this.#sizeOf(one), 0) > MAX_INHERITED_ENTRIES) {
      return (
        `more than ${withCommas(MAX_INHERITED_ENTRIES)} components, keyvalues, variants, ` +
        "inputs and outputs"
      );
    }
    const documents = lineage.map(({ value }) => value as ClassDocument);
    return new ResolvedClass(
      id,
      inherit(
        documents,
        (name) => this.#componentNamed(name),
        (one, kind) => this.#definitions.get(one, kind)?.value,
      ),
      lineage,
    );
  }

  #componentNamed(name: string): ComponentDocument | undefined {
    return this.#definitions.named(name, "component")?.value as ComponentDocument | undefined;
  }

  #sizeOf(definition: Definition<"class">): number {
    let size = this.#sizes.get(definition);
    if (size !== undefined) return size;
    const { components = {}, keyvalues, variants, io } = definition.value;
    const declarations = [
      io,
      ...Object.keys(components).map((name) => this.#componentNamed(name)?.io),
    ];
    size = sizeOf(
      components,
      keyvalues,
      variants,
      ...declarations.flatMap((one) => [one?.inputs, one?.outputs]),
    );
    this.#sizes.set(definition, size);
    return size;
  }
}
