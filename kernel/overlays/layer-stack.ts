import type { BaseDocument, EntryOf, OverlayDocument } from "../formats/documents.ts";
import { namespaceOf } from "../formats/names.ts";
import { byMergeOrder, type Change, isInstanceId, keyOf, TERRAIN_KEY } from "./change.ts";
import { type Merged, type MergedFeature, mergeFeature, mergeInstance } from "./merge.ts";
import { BaseRegistry } from "./registry.ts";

export interface LayerDefinition {
  base?: BaseDocument;
  /** By their mods' load order, then by file path. */
  overlays?: readonly OverlayDocument[];
}

/** How the layers differ from those that the mods shipped. */
export interface LayerEdits {
  added: Change[];
  /** The serials of shipped changes that have been undone. */
  undone: number[];
  nextSerial: number;
  previewing: boolean;
}

/** The six layers. Changes are filed by what they are about, so one costs the same in any world. */
export class LayerStack {
  readonly registry: BaseRegistry;
  /** The `proposed` layer counts only while this is set. */
  previewing = false;
  /** Counts the changes filed and undone. */
  version = 0;
  /** Those of the base world and the mods, undone or not. Their serials come first. */
  readonly shipped: Change[] = [];
  /** How many have been added since. */
  changesMade = 0;
  readonly #changes = new Map<number, Change>();
  readonly #byKey = new Map<string, Set<Change>>();
  readonly #added = new Set<Change>();
  readonly #undone = new Set<number>();

  constructor({ base, overlays = [] }: LayerDefinition) {
    this.registry = new BaseRegistry(base ?? {});
    for (const document of [...(base ? [base] : []), ...overlays]) {
      const layer = document === base ? "generated" : "overlay";
      const author = namespaceOf(document.id);
      for (const entry of document.entries ?? []) {
        const serial = this.shipped.length;
        this.shipped.push({ serial, layer, author, source: document.id, tick: 0, entry });
        this.#file(this.shipped[serial]);
      }
    }
  }

  /** In merge order. */
  get changes(): Change[] {
    return [...this.#changes.values()].sort(byMergeOrder);
  }

  add(change: Omit<Change, "serial">): Change {
    const added = { serial: this.shipped.length + this.changesMade, ...change };
    this.restore(added);
    return added;
  }

  undo(change: Change): void {
    if (!this.#unfile(change)) return;
    if (!this.#added.delete(change)) this.#undone.add(change.serial);
  }

  overlaysOf(mod: string): Change[] {
    return this.shipped.filter(({ layer, author }) => layer === "overlay" && author === mod);
  }

  /** Puts all that the mod ships in force, or takes it out. Either way, none of it is undone. */
  switchOverlays(mod: string, isOn: boolean): void {
    for (const change of this.overlaysOf(mod)) {
      this.#undone.delete(change.serial);
      if (isOn) this.#file(change);
      else this.#unfile(change);
    }
  }

  /** The changes in force for an instance id or a registry id, in merge order. */
  changesTo(key: string): Change[] {
    const changes = [...(this.#byKey.get(this.currentKey(key)) ?? [])];
    return changes
      .filter(({ layer }) => this.previewing || layer !== "proposed")
      .sort(byMergeOrder);
  }

  instance(iid: string): Merged | undefined {
    return mergeInstance(this.changesTo(iid));
  }

  feature(registryId: string): MergedFeature {
    return mergeFeature(this.changesTo(registryId));
  }

  /** In the order to apply them. */
  terrainStamps(): EntryOf<"terrain">["stamp"][] {
    return this.changesTo(TERRAIN_KEY).flatMap(({ entry }) =>
      "stamp" in entry ? entry.stamp : [],
    );
  }

  get edits(): LayerEdits {
    return {
      added: [...this.#added].sort((a, b) => a.serial - b.serial),
      undone: [...this.#undone].sort((a, b) => a - b),
      nextSerial: this.shipped.length + this.changesMade,
      previewing: this.previewing,
    };
  }

  /** Files a change that has its serial already. */
  restore(change: Change): void {
    this.changesMade = Math.max(this.changesMade, change.serial - this.shipped.length + 1);
    this.#added.add(change);
    this.#file(change);
  }

  has(serial: number): boolean {
    return this.#changes.has(serial);
  }

  #file(change: Change): void {
    const key = this.currentKey(keyOf(change.entry));
    this.version++;
    this.#changes.set(change.serial, change);
    this.#byKey.set(key, (this.#byKey.get(key) ?? new Set<Change>()).add(change));
  }

  /** False if it was not filed. */
  #unfile(change: Change): boolean {
    if (!this.#changes.delete(change.serial)) return false;
    this.version++;
    const key = this.currentKey(keyOf(change.entry));
    this.#byKey.get(key)?.delete(change);
    if (this.#byKey.get(key)?.size === 0) this.#byKey.delete(key);
    return true;
  }

  /** A change to a retired registry id is filed under the id that replaced it. */
  currentKey(key: string): string {
    if (isInstanceId(key) || key === TERRAIN_KEY) return key;
    const anchor = this.registry.resolve(key);
    return "entry" in anchor ? anchor.entry.id : key;
  }
}
