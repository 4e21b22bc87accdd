import { putIn, takeFrom } from "../collections/sets-by-key.ts";
import type { BaseDocument, OverlayDocument } from "../formats/documents.ts";
import { namespaceOf } from "../formats/names.ts";
import { byMergeOrder, type Change, isInstanceId, keyOf, TERRAIN_KEY } from "./change.ts";
import { type Merged, mergeInstance } from "./merge.ts";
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
}

function idsJoinedBy({ entry }: Change): string[] {
  if (entry.op !== "weld" && entry.op !== "link") return [];
  return [entry.iid, entry.a, entry.b].filter(isInstanceId);
}

/** The layers. Changes are filed by what they are about, so one costs the same in any world. */
export class LayerStack {
  readonly registry: BaseRegistry;
  /** Counts the changes filed and undone. */
  version = 0;
  /** Those of the base world and the mods, undone or not. Their serials come first. */
  readonly shipped: Change[] = [];
  /** How many have been added since. */
  changesMade = 0;
  /** Counts only the changes to links and to their ends. */
  linksVersion = 0;
  /** Told of each change that is filed or undone. */
  onChange: ((change: Change) => void) | undefined;
  readonly #changes = new Map<number, Change>();
  readonly #byKey = new Map<string, Set<Change>>();
  readonly #joins = new Set<Change>();
  /** Each weld and link, under its own id and those of its ends. */
  readonly #joinsAt = new Map<string, Set<Change>>();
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

  /** The welds and links, in merge order. */
  get joins(): Change[] {
    return [...this.#joins].sort(byMergeOrder);
  }

  /** Those that have this id, or an end that has. */
  joinsAt(iid: string): Change[] {
    return [...(this.#joinsAt.get(iid) ?? [])];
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
    return [...(this.#byKey.get(this.currentKey(key)) ?? [])].sort(byMergeOrder);
  }

  instance(iid: string): Merged | undefined {
    return mergeInstance(this.changesTo(iid));
  }

  get edits(): LayerEdits {
    return {
      added: [...this.#added].sort((a, b) => a.serial - b.serial),
      undone: [...this.#undone].sort((a, b) => a - b),
      nextSerial: this.shipped.length + this.changesMade,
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
    this.#changes.set(change.serial, change);
    putIn(this.#byKey, key, change);
    for (const iid of idsJoinedBy(change)) {
      putIn(this.#joinsAt, iid, change);
      this.#joins.add(change);
    }
    this.#noteChange(key, change);
  }

  /** False if it was not filed. */
  #unfile(change: Change): boolean {
    if (!this.#changes.delete(change.serial)) return false;
    const key = this.currentKey(keyOf(change.entry));
    this.#noteChange(key, change);
    takeFrom(this.#byKey, key, change);
    for (const iid of idsJoinedBy(change)) takeFrom(this.#joinsAt, iid, change);
    this.#joins.delete(change);
    return true;
  }

  #noteChange(key: string, change: Change): void {
    this.version++;
    if (this.joinsAt(key).some(({ entry }) => entry.op === "link")) this.linksVersion++;
    this.onChange?.(change);
  }

  /** A change to a retired registry id is filed under the id that replaced it. */
  currentKey(key: string): string {
    if (isInstanceId(key) || key === TERRAIN_KEY) return key;
    const anchor = this.registry.resolve(key);
    return "entry" in anchor ? anchor.entry.id : key;
  }
}
