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
  readonly #byKind = new Map<string, CatalogueDocument[]>();

  constructor(definitions: readonly DocumentDefinition[]) {
    super("document");
    for (const definition of definitions) {
      const document = { ...definition, handle: this.nextHandle };
      this.add(document.id, document);
      if (!this.#byKind.has(document.kind)) this.#byKind.set(document.kind, []);
      this.#byKind.get(document.kind)?.push(document);
    }
  }

  ofKind(kind: string): readonly CatalogueDocument[] {
    return this.#byKind.get(kind) ?? [];
  }
}
