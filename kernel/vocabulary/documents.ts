import { addTo } from "../collections/lists-by-key.ts";
import { namespaceOf } from "../formats/names.ts";
import { Registry } from "./registry.ts";

/** A document of the catalogue, as mods' code may read it. */
export interface DocumentDefinition {
  id: string;
  kind: string;
  /** With inheritance applied. It is worked out only if a mod asks. */
  resolve(): unknown;
}

export interface CatalogueDocument extends DocumentDefinition {
  /** Its position in the lock id table, from 1. */
  handle: number;
}

/** Every document of a world, by id, handle and kind. */
export class Documents extends Registry<CatalogueDocument> {
  readonly #handlesByKind = new Map<string, Map<string, number[]>>();

  constructor(definitions: readonly DocumentDefinition[]) {
    super("document");
    for (const definition of definitions) {
      const document = { ...definition, handle: this.nextHandle };
      this.add(document.id, document);
      const author = namespaceOf(document.id);
      const byAuthor = this.#handlesByKind.get(document.kind) ?? new Map<string, number[]>();
      addTo(byAuthor, author, document.handle);
      this.#handlesByKind.set(document.kind, byAuthor);
    }
  }

  /** By the mod that defines them, in load order. */
  handlesOfKind(kind: string): ReadonlyMap<string, readonly number[]> {
    return this.#handlesByKind.get(kind) ?? new Map();
  }
}
