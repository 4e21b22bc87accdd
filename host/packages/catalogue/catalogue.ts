import { addTo } from "../../../kernel/collections/lists-by-key.ts";
import type {
  ClassDocument,
  ComponentDocument,
  DocumentOf,
  Kind,
  PhysmatDocument,
} from "../../../kernel/formats/documents.ts";
import { byCodeUnit, namespaceOf, vocabularyName } from "../../../kernel/formats/names.ts";
import type { ParsedFile } from "../documents/parse.ts";
import { inherit, lineageOf } from "./inheritance.ts";

export interface CatalogueEntry {
  document: { kind: string; id: string };
  source: ParsedFile;
}

/** Every valid document of a mod set, by id. */
export class Catalogue {
  /** The lock id table: mods in load order, and ids sorted within a mod. */
  readonly ids: string[];
  readonly #entries = new Map<string, CatalogueEntry>();
  readonly #byKind = new Map<string, unknown[]>();
  readonly #components = new Map<string, ComponentDocument>();
  readonly #resolved = new Map<string, ClassDocument | undefined>();

  constructor(entries: readonly CatalogueEntry[], loadOrder: readonly string[]) {
    const ranks = new Map(loadOrder.map((mod, rank) => [mod, rank]));
    const ranked = entries.map((entry) => {
      const { id } = entry.document;
      return { entry, id, rank: ranks.get(namespaceOf(id)) ?? loadOrder.length };
    });
    ranked.sort((a, b) => a.rank - b.rank || byCodeUnit(a.id, b.id));
    this.ids = ranked.map(({ id }) => id);
    for (const { id, entry } of ranked) {
      this.#entries.set(id, entry);
      addTo(this.#byKind, entry.document.kind, entry.document);
    }
    for (const one of this.ofKind("component")) this.#components.set(vocabularyName(one), one);
  }

  /** In the order of the id table. */
  ofKind<K extends Kind>(kind: K): DocumentOf<K>[] {
    return [...(this.#byKind.get(kind) ?? [])] as DocumentOf<K>[];
  }

  get<K extends Kind>(id: string, kind: K): DocumentOf<K> | undefined {
    const document = this.#entries.get(id)?.document;
    return document?.kind === kind ? (document as unknown as DocumentOf<K>) : undefined;
  }

  /** The file that defines an id. For an entry of a dialogue pack, that is the pack. */
  sourceOf(id: string): ParsedFile | undefined {
    return this.#entries.get(id)?.source;
  }

  /** A class with inheritance applied, and the inputs and outputs that its components add. */
  resolvedClass(id: string): ClassDocument | undefined {
    if (!this.#entries.has(id)) return undefined;
    if (!this.#resolved.has(id)) this.#resolved.set(id, this.#resolveClass(id));
    return this.#resolved.get(id);
  }

  /** A material with the keys that it leaves out taken from those it extends. */
  resolvedPhysmat(id: string): PhysmatDocument | undefined {
    const own = this.get(id, "physmat");
    const lineage = lineageOf(id, (one) => {
      const material = this.get(one, "physmat");
      return material && [material.extends ?? []].flat();
    });
    if (!own || typeof lineage === "string") return undefined;
    const inherited = Object.assign({}, ...lineage.map((one) => this.get(one, "physmat")));
    const { origin, prov, description, ...physical } = inherited;
    return { ...physical, ...own };
  }

  /** The root first and the class last, as they were written. Undefined if one is missing. */
  lineageOf(id: string): ClassDocument[] | undefined {
    const lineage = lineageOf(id, (one) => {
      const document = this.get(one, "class");
      return document && (document.extends ?? []);
    });
    return typeof lineage === "string"
      ? undefined
      : lineage.flatMap((one) => this.get(one, "class") ?? []);
  }

  #resolveClass(id: string): ClassDocument | undefined {
    const classes = this.lineageOf(id);
    if (!classes) return undefined;
    return inherit(
      classes,
      (name) => this.#components.get(name),
      (one, kind) => this.get(one, kind),
    );
  }
}
