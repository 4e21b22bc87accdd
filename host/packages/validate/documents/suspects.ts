import { namespaceOf } from "../../../../kernel/formats/names.ts";

/** The last word of an id, a name or a path, which a misspelt one is likely to share. */
function stemOf(text: string): string {
  const segments = text.replace(/\.json$/i, "").split(/[/:]/);
  return segments[segments.length - 1].toLowerCase().replace(/[^a-z0-9]/g, "");
}

/**
 * Guesses at the documents whose ids could not be read, so that references to them are not blamed
 * too. Add only what has an error of its own: a suspect excuses a reference that leads nowhere.
 */
export class Suspects {
  readonly #mods = new Set<string>();
  readonly #stems = new Set<string>();
  readonly #kinds = new Set<string>();

  addNamedLike(mod: string, idOrPath: string): void {
    this.#mods.add(mod);
    this.#stems.add(`${mod} ${stemOf(idOrPath)}`);
  }

  /** For a document that gives no hint of its name. */
  addAnyOfKind(mod: string, kind: string): void {
    this.#mods.add(mod);
    this.#kinds.add(`${mod} ${kind}`);
  }

  areIn(mod: string): boolean {
    return this.#mods.has(mod);
  }

  mayBe(idOrName: string, kind?: string): boolean {
    const mod = namespaceOf(idOrName);
    return this.#stems.has(`${mod} ${stemOf(idOrName)}`) || this.#kinds.has(`${mod} ${kind}`);
  }
}
