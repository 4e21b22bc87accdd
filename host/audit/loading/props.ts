// A stranger for the audited mod to meet: a mod of data alone, made to give its systems rows.
import type { ModManifest, SystemDocument } from "../../../kernel/formats/documents.ts";
import { FORMAT } from "../../../kernel/formats/kinds.ts";
import { namespaceOf, vocabularyName } from "../../../kernel/formats/names.ts";
import { isStructured } from "../../../kernel/formats/structured-components.ts";
import type { Catalogue } from "../../packages/catalogue/catalogue.ts";
import { memoryFiles } from "../../packages/files/mod-files.ts";
import { type Offer, openOffer } from "../../packages/mod/offer.ts";
import type { ModSet } from "../../packages/mod-set.ts";

const MAX_CLASSES_OF_A_KIND = 16;
const BODY = {
  extends: ["core:prop_physics"],
  parts: [
    {
      name: "root",
      node: "Root",
      physmat: "core:phys/wood",
      collider: { shape: "box", dims: [0.6, 0.6, 0.6] },
    },
  ],
};

/**
 * What a plain class can carry of a query, if that has something that the mod offers. A provider of
 * `core`'s names is taken to offer those, and to attach its own components itself.
 */
function carriedFor(query: string[], subject: ModManifest, catalogue: Catalogue): string[] {
  const { id, provides = [] } = subject;
  const isOwn = (name: string): boolean => namespaceOf(name) === id;
  const names = catalogue
    .ofKind("component")
    .filter(({ reserved, world }) => !reserved && !world)
    .map(vocabularyName)
    .filter((name) => query.includes(name) && !isStructured(name))
    .filter((name) => provides.length === 0 || !isOwn(name));
  return names.some((name) => isOwn(name) || provides.includes(name)) ? names : [];
}

function carriersFor(
  subject: ModManifest,
  systems: SystemDocument[],
  catalogue: Catalogue,
): object[] {
  const lists = systems
    .flatMap(({ queries = {} }) => Object.values(queries))
    .filter(({ own }) => !own)
    .map((query) => carriedFor(query.with, subject, catalogue))
    .filter((names) => names.length > 0);
  const distinct = new Map(lists.map((names) => [names.join(), names]));
  return [...distinct.values()].map((names) => ({
    ...BODY,
    components: Object.fromEntries(names.map((name) => [name, {}])),
  }));
}

export class Props {
  readonly id: string;
  readonly #depends: Record<string, string>;
  /** By path. */
  readonly #documents = new Map<string, object>();

  /** `modSet` has the subject and its dependencies. */
  constructor(subject: ModManifest, { mods, catalogue }: ModSet) {
    let id = "audit_props";
    for (let suffix = 2; mods.some((mod) => mod.id === id); suffix++) id = `audit_props${suffix}`;
    this.id = id;
    this.#depends = Object.fromEntries(mods.map((mod) => [mod.id, mod.version]));

    const isOwn = (document: { id: string }): boolean => namespaceOf(document.id) === subject.id;
    const parents = catalogue.ofKind("class").filter((one) => one.abstract && isOwn(one));
    const children = parents.map((parent) => ({ extends: [parent.id] }));
    const carriers = carriersFor(subject, catalogue.ofKind("system").filter(isOwn), catalogue);
    for (const [name, classes] of Object.entries({ child: children, carrier: carriers })) {
      for (const [index, fields] of classes.slice(0, MAX_CLASSES_OF_A_KIND).entries())
        this.#add("class", `prop/${name}-${index}`, fields);
    }

    // There from the first tick, and with no body, so that it is in nothing's way.
    const entry = { op: "place", iid: `${id}:overlay/main#post`, class: `${id}:prop/post` };
    this.#add("class", "prop/post", {});
    this.#add("overlay", "overlay/main", {
      layer: "overlay",
      entries: [{ ...entry, at: { world: [3, 0, 3] } }],
    });
  }

  /** Leaves out the documents that diagnostics call by these names, and says if there were any. */
  drop(files: readonly string[]): boolean {
    const before = this.#documents.size;
    for (const path of this.#documents.keys())
      if (files.includes(`${this.#location}/${path}`)) this.#documents.delete(path);
    return this.#documents.size < before;
  }

  offer(): Offer {
    const manifest = {
      format: FORMAT,
      kind: "mod",
      id: this.id,
      version: "1.0.0",
      title: "The audit's props",
      authors: ["Modyard"],
      license: "MIT",
      engine: "*",
      role: "always",
      depends: this.#depends,
    };
    const files = [...new Map(this.#documents).set("mod.json", manifest)];
    const texts = files.map(([path, value]): [string, string] => [path, JSON.stringify(value)]);
    return openOffer(memoryFiles(this.#location, texts));
  }

  get #location(): string {
    return `mods/${this.id}`;
  }

  #add(kind: string, name: string, fields: object): void {
    this.#documents.set(`${name}.json`, {
      format: FORMAT,
      kind,
      id: `${this.id}:${name}`,
      ...fields,
    });
  }
}
