// The instances that some layers place, for checking what refers to them.

import { addTo } from "../../../../kernel/collections/lists-by-key.ts";
import type { Connection } from "../../../../kernel/formats/documents.ts";
import { namespaceOf } from "../../../../kernel/formats/names.ts";
import { quote } from "../../documents/quote.ts";
import { leaveOut } from "../documents/absence.ts";
import type { Definition } from "../documents/definition.ts";
import type { Definitions } from "../documents/definitions.ts";
import { mapsOf } from "../map-missions.ts";
import type { Place } from "../place.ts";
import type { View } from "../view.ts";
import { type Entry, GENERATED, is, type Layer, prefixOf } from "./layer.ts";

export interface Instance {
  iid: string;
  definition: Definition;
  entry: Entry<"place" | "weld" | "link">;
  /** False until the walk through the layers reaches its entry. */
  isPlaced: boolean;
  // These four follow the modifications seen so far.
  classId?: string;
  name?: string;
  parent?: { iid: string; view: Place };
  conns: View<Connection>[];
}

/** A place in a document that names an instance. */
export interface Mention {
  definition: Definition;
  view: Place;
  pointer: string;
}

function prefixIn(iid: string): string {
  return iid.slice(0, iid.indexOf("#"));
}

function isLeftOut({ definition, entry }: Instance): boolean {
  return definition.leftOut || definition.dropped.has(entry.pointer);
}

export function expectPlaced(view: Place, pointer: string, { iid, entry }: Instance): boolean {
  if (entry.value.op === "place") return true;
  view.error(
    pointer,
    "not-a-placement",
    `${quote(iid)} is a ${entry.value.op}, which can only be removed. Name a placed instance.`,
  );
  return false;
}

export class Scene {
  readonly instances = new Map<string, Instance>();
  readonly #definitions: Definitions;
  readonly #outer?: Scene;
  /** The prefixes of layers in which a broken entry may hide an instance. */
  readonly #uncertain = new Set<string | undefined>();
  /** By instance, the mentions that cannot do without it. */
  readonly #dependants = new Map<Instance, Mention[]>();
  #byName?: Map<string | undefined, Instance>;

  /** A mission's scene lies inside the world's. */
  constructor(layers: readonly Layer[], definitions: Definitions, outer?: Scene) {
    this.#definitions = definitions;
    this.#outer = outer;
    const hasBase = layers.some(({ definition }) => definition.kind === "base");
    if (!hasBase && !outer) this.#uncertain.add(GENERATED);
    for (const { definition, entries } of layers) {
      if (entries.length === 0 && !definition.isSound()) this.#uncertain.add(prefixOf(definition));
      for (const entry of entries) this.#declare(definition, entry);
    }
  }

  #declare(definition: Definition, entry: Entry): void {
    const prefix = prefixOf(definition);
    if (!entry.isSound("/op") || !entry.isSound("/iid")) this.#uncertain.add(prefix);
    if (!is(entry, "place", "weld", "link") || entry.value.iid === undefined) return;
    const { iid } = entry.value;
    if (prefix !== undefined && prefixIn(iid) !== prefix) {
      this.#uncertain.add(prefix);
      const corrected = quote(prefix + iid.slice(iid.indexOf("#")));
      entry.error(
        "/iid",
        "foreign-id",
        `the instance ids in this document start with "${prefix}#". Write ${corrected}.`,
      );
    }
    const rival = this.instances.get(iid);
    if (!rival) this.instances.set(iid, { iid, definition, entry, isPlaced: false, conns: [] });
    else if (rival.definition === definition) {
      entry.error(
        "/iid",
        "duplicate-id",
        `${quote(iid)} is already the id of an earlier entry. Rename one.`,
      );
    }
  }

  get(iid: string): Instance | undefined {
    return this.instances.get(iid) ?? this.#outer?.get(iid);
  }

  /** Seen from a mission, an instance of the world that has that name. */
  namedOutside(name: string): Instance | undefined {
    const outer = this.#outer;
    if (!outer) return undefined;
    outer.#byName ??= new Map([...outer.instances.values()].map((one) => [one.name, one]));
    return outer.#byName.get(name);
  }

  #mayHide(prefix: string): boolean {
    if (this.#uncertain.has(prefix)) return true;
    return this.#outer ? this.#outer.#mayHide(prefix) : false;
  }

  *#ids(): Iterable<string> {
    yield* this.instances.keys();
    if (this.#outer) yield* this.#outer.#ids();
  }

  /** Reports an instance that does not exist. */
  find({ definition, view, pointer }: Mention, iid: string): Instance | "absent" | undefined {
    const prefix = prefixIn(iid);
    const reach =
      prefix === GENERATED ? "loaded" : definition.mod.reach(view, pointer, namespaceOf(iid));
    if (reach !== "loaded") return reach === "absent" ? reach : undefined;
    const instance = this.get(iid);
    if (instance || this.#mayHide(prefix) || this.#definitions.suspects.mayBe(prefix, "overlay")) {
      return instance;
    }
    if (prefix === GENERATED && definition.kind !== "base") {
      const placesIt = ({ value }: Definition<"base">): boolean =>
        !!value.entries?.some((entry) => "iid" in entry && entry.iid === iid);
      if (mapsOf(definition, this.#definitions).some(placesIt)) return undefined;
      view.warn(
        pointer,
        "unknown-anchor",
        `the world's base has no ${quote(iid)}, so this will be set aside.${view.suggest(iid, this.#ids())}`,
      );
    } else {
      const fix = view.suggest(iid, this.#ids(), "Place it, or correct the id.");
      view.error(pointer, "unknown-instance", `no instance ${quote(iid)}.${fix}`);
    }
    return undefined;
  }

  /** As `find`, for a mention whose entry is left out if the instance is. */
  need(mention: Mention, iid: string): Instance | undefined {
    const found = this.find(mention, iid);
    if (found === "absent") {
      leaveOut(mention.definition, mention.view.pointer + mention.pointer, iid);
    }
    if (found === "absent" || !found) return undefined;
    addTo(this.#dependants, found, mention);
    return found;
  }

  /** Call this after the last `need`. */
  leaveOutDependants(): void {
    const byEntry = new Map<unknown, Instance>();
    for (const instance of this.instances.values()) byEntry.set(instance.entry, instance);
    const gone = new Set([...this.#dependants.keys()].filter(isLeftOut));
    for (const instance of gone) {
      for (const { definition, view, pointer } of this.#dependants.get(instance) ?? []) {
        leaveOut(definition, view.pointer + pointer, instance.iid);
        const dependant = byEntry.get(view);
        if (dependant) gone.add(dependant);
      }
    }
  }
}
