// The builders' layers as the next tick will leave them, indexed so that an edit reads only its
// own neighbourhood. The kernel's layers are the truth, and this follows them.
import { utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";
import { putIn, takeFrom } from "../../../kernel/collections/sets-by-key.ts";
import type { OverlayEntry } from "../../../kernel/formats/documents.ts";
import { isBuilderId } from "../../../kernel/formats/names.ts";
import { locate } from "../../../kernel/overlays/anchoring.ts";
import { type Change, isInstanceId, keyOf, LAYERS } from "../../../kernel/overlays/change.ts";
import { type Merged, mergeInstance } from "../../../kernel/overlays/merge.ts";
import { isRevised, revisedSourceOf } from "../../../kernel/overlays/revision.ts";
import type { Pose } from "../../../kernel/space/pose.ts";
import type { ChangeRow } from "../../../kernel/state/pieces/layers.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import { Shelf } from "./shelf.ts";

/** All that builders have done to one instance id. Only one builder at a time holds an id. */
export interface Holding {
  builder: string;
  /** A whole placement, weld or link; or a `modify` or `remove` of the town's or a mod's. */
  entry: OverlayEntry;
  /** The entry as canonical JSON. */
  text: string;
  /** Of that in UTF-8, as it is saved and sent. */
  bytes: number;
}

export function holdingOf(builder: string, entry: OverlayEntry): Holding {
  const text = canonicalize(entry) as string;
  return { builder, entry: JSON.parse(text), text, bytes: utf8ToBytes(text).length };
}

export function isSameHolding(a: Holding | undefined, b: Holding | undefined): boolean {
  return a?.text === b?.text && a?.builder === b?.builder;
}

/** The instance ids that an entry cannot do without. */
export function idsNeededBy(entry: OverlayEntry): string[] {
  if (entry.op === "weld" || entry.op === "link") return [entry.a, entry.b].filter(isInstanceId);
  if (entry.op !== "place") return [];
  const { parent = "", conns = [] } = entry;
  return [parent, ...conns.map(({ target }) => target)].filter(isInstanceId);
}

function isBuilders(change: Change): boolean {
  return change.layer === "personal" && isBuilderId(change.author) && isRevised(change);
}

export class Book {
  readonly #state: WorldState;
  readonly #held = new Map<string, Holding>();
  readonly #shelves = new Map<string, Shelf>();
  readonly #dependants = new Map<string, Set<string>>();

  constructor(state: WorldState) {
    this.#state = state;
    for (const { entry } of state.layers.edits.added.filter(isBuilders)) this.reread(keyOf(entry));
  }

  get(key: string): Holding | undefined {
    return this.#held.get(key);
  }

  /** The builder who made it, as opposed to changed it. */
  makerOf(key: string): string | undefined {
    const holding = this.get(key);
    return holding && "iid" in holding.entry ? holding.builder : undefined;
  }

  set(key: string, holding: Holding | undefined): void {
    const old = this.get(key);
    if (old) this.#index(key, old, -1);
    if (holding) {
      this.#index(key, holding, 1);
      this.#held.set(key, holding);
    } else this.#held.delete(key);
  }

  /** For a key that the kernel has changed. */
  reread(key: string): void {
    const change = this.#state.layers.changesTo(key).findLast(isBuilders);
    const holding = change && holdingOf(change.author, change.entry);
    if (!isSameHolding(holding, this.get(key))) this.set(key, holding);
  }

  shelfOf(builder: string): Shelf {
    if (!this.#shelves.has(builder)) this.#shelves.set(builder, new Shelf());
    return this.#shelves.get(builder) as Shelf;
  }

  /** The entries that name it by id: its children, its joins, and things wired to it. */
  dependantsOf(iid: string): string[] {
    return [...(this.#dependants.get(iid) ?? [])];
  }

  /** What the layers under the builders' make of it. Missions do not count. */
  beneath(key: string): Change[] {
    if (!isInstanceId(key)) return [];
    const isBeneath = ({ layer }: Change): boolean =>
      LAYERS.indexOf(layer) < LAYERS.indexOf("personal");
    return this.#state.layers.changesTo(key).filter(isBeneath);
  }

  /** As it stands with the builders' work or, given one, with another holding in its place. */
  merged(key: string, { holding } = { holding: this.get(key) }): Merged | undefined {
    if (!holding) return mergeInstance(this.beneath(key));
    const { builder: author, entry } = holding;
    const source = revisedSourceOf(author);
    const change: Change = { serial: 0, tick: 0, layer: "personal", author, source, entry };
    return mergeInstance([...this.beneath(key), change]);
  }

  /** Where its entry puts it. Undefined for a join, and for a thing whose anchor has gone. */
  poseOf(merged: Pick<Merged, "entry"> | undefined): Pose | undefined {
    if (merged?.entry.op !== "place") return undefined;
    const pose = locate(this.#state.layers.registry, merged.entry.at);
    return "position" in pose ? pose : undefined;
  }

  /** Those that wait for a mod to come back. */
  dormantChanges(): ChangeRow[] {
    const rows = this.#state.dormant.filter(({ piece }) => piece === "changes");
    return rows.map(({ row }) => row as ChangeRow);
  }

  #index(key: string, { builder, entry, bytes }: Holding, sign: 1 | -1): void {
    this.shelfOf(builder).count(key, entry, bytes, sign);
    for (const iid of idsNeededBy(entry)) (sign > 0 ? putIn : takeFrom)(this.#dependants, iid, key);
  }
}
