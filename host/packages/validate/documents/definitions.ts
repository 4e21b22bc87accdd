import { addTo } from "../../../../kernel/collections/lists-by-key.ts";
import type { ContentKind } from "../../../../kernel/formats/documents.ts";
import { namespaceOf, vocabularyName } from "../../../../kernel/formats/names.ts";
import { quote } from "../../documents/quote.ts";
import type { ModScope } from "../mod-scope.ts";
import type { Place } from "../place.ts";
import type { Definition } from "./definition.ts";
import { Suspects } from "./suspects.ts";

export type VocabularyKind = "component" | "field" | "event";

function isVocabulary(kind: string): kind is VocabularyKind {
  return kind === "component" || kind === "field" || kind === "event";
}

/** Undefined means that the reason has been reported, here or elsewhere. */
export type Found<K extends ContentKind> = Definition<K> | "absent" | undefined;

/** Every document of a mod set, well formed or not. */
export class Definitions {
  readonly all: Definition[] = [];
  readonly suspects = new Suspects();
  readonly #byKind = new Map<string, Definition[]>();
  readonly #byId = new Map<string, Definition>();
  readonly #byName = {
    component: new Map<string, Definition>(),
    field: new Map<string, Definition>(),
    event: new Map<string, Definition>(),
  };
  /** Ids by namespace and kind, for suggestions. */
  readonly #families = new Map<string, string[]>();

  add(definition: Definition): void {
    this.all.push(definition);
    addTo(this.#byKind, definition.kind, definition);
  }

  /** Gives a document its id, unless another has that id or the name that follows from it. */
  name(definition: Definition, id: string): void {
    const { kind } = definition;
    const names = isVocabulary(kind) ? this.#byName[kind] : undefined;
    const name = names ? vocabularyName({ kind, id }) : id;
    const rival = this.#byId.get(id) ?? names?.get(name);
    if (rival) {
      const where =
        rival.file.source === definition.file.source ? "this file" : quote(rival.file.source.file);
      definition.error(
        "/id",
        "duplicate-id",
        `${quote(rival.id === id ? id : name)} is already defined in ${where}. Rename one.`,
      );
      return;
    }
    definition.id = id;
    this.#byId.set(id, definition);
    names?.set(name, definition);
    addTo(this.#families, `${namespaceOf(id)} ${kind}`, id);
  }

  ofKind<K extends ContentKind>(kind: K): Definition<K>[] {
    return (this.#byKind.get(kind) ?? []) as Definition<K>[];
  }

  get<K extends ContentKind>(id: string | undefined, kind: K): Definition<K> | undefined {
    const definition = id === undefined ? undefined : this.#byId.get(id);
    return definition?.kind === kind ? (definition as Definition<K>) : undefined;
  }

  named<K extends VocabularyKind>(name: string, kind: K): Definition<K> | undefined {
    return this.#byName[kind].get(name) as Definition<K> | undefined;
  }

  /** Follows a mod's reference, and reports it if it leads nowhere. */
  follow<K extends ContentKind>(
    mod: ModScope,
    view: Place,
    pointer: string,
    id: string,
    kind?: K,
  ): Found<K> {
    const reach = mod.reach(view, pointer, namespaceOf(id));
    if (reach === "loaded") return this.find(view, pointer, id, kind);
    return reach === "absent" ? reach : undefined;
  }

  /** As `follow`, for a world, which may refer to any mod. */
  find<K extends ContentKind>(
    view: Place,
    pointer: string,
    id: string,
    kind?: K,
  ): Definition<K> | undefined {
    const target = this.#byId.get(id);
    if (target && (kind === undefined || target.kind === kind)) return target as Definition<K>;
    if (target) {
      view.error(
        pointer,
        "wrong-kind",
        `${quote(id)} has the kind "${target.kind}", but this needs the kind "${kind}".`,
      );
    } else if (!this.suspects.mayBe(id, kind)) {
      const known = kind
        ? (this.#families.get(`${namespaceOf(id)} ${kind}`) ?? [])
        : this.#byId.keys();
      const fix = view.suggest(id, known, "Define it, or correct the id.");
      view.error(pointer, "unknown-reference", `no ${kind ?? "document"} ${quote(id)}.${fix}`);
    }
    return undefined;
  }

  /** As `follow`, for the name of a component, a field or an event. */
  followName<K extends VocabularyKind>(
    mod: ModScope,
    view: Place,
    pointer: string,
    name: string,
    kind: K,
  ): Definition<K> | undefined {
    if (mod.reach(view, pointer, namespaceOf(name)) !== "loaded") return undefined;
    const target = this.named(name, kind);
    if (target || this.suspects.mayBe(name, kind)) return target;
    const advice = name.includes(":")
      ? "Define it, or correct the name."
      : `Bare names are core's: write this mod's own as ${quote(`${mod.id}:${name}`)}.`;
    const fix = view.suggest(name, this.#byName[kind].keys(), advice);
    view.error(pointer, "unknown-reference", `no ${kind} ${quote(name)}.${fix}`);
    return undefined;
  }

  namesOf(kind: VocabularyKind): string[] {
    return [...this.#byName[kind].keys()];
  }
}
