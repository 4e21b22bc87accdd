// A selection saved relative to an anchor. Pasting only turns it back into a group of entries, so
// it can pass nothing that those entries could not.

import { addTo } from "../../kernel/collections/lists-by-key.ts";
import type { Connection, EntryOf, OverlayEntry } from "../../kernel/formats/documents.ts";
import { MAX_WIRES_PER_ENTITY } from "../../kernel/io/dispatcher.ts";
import { scopeOf } from "../../kernel/io/instances.ts";
import { keyOf } from "../../kernel/overlays/change.ts";
import { compose, NO_ROTATION, type Pose, relativeTo } from "../../kernel/space/pose.ts";
import { quote } from "../packages/documents/quote.ts";
import type { ForgeContext } from "./context.ts";
import { withIds } from "./editing/ids.ts";
import { isFromCatalogue } from "./editing/kids.ts";
import { locationOf } from "./editing/knock-ons.ts";
import { checkShapes } from "./editing/writers.ts";
import { idsNeededBy } from "./layers/book.ts";
import { isByName, type Shelf, targetsReaching } from "./layers/shelf.ts";
import {
  type AskOf,
  type Clip,
  type Copied,
  MAX_GROUP_ENTRIES,
  MAX_REQUEST_LENGTH,
} from "./protocol.ts";
import { Refusal } from "./refusal.ts";

/** What the rest of a request to paste may take. */
const ENVELOPE_LENGTH = 1024;
const MAX_NAME_STEM = 56;
/** Past this many copies of a name its number leaps, so that the search stays short. */
const NUMBERED_IN_TURN = 16;
const MAX_DROPPED = 256;

interface Selected {
  entry: EntryOf<"place">;
  pose: Pose;
  scope: string;
}

function groundUnder(poses: readonly Pose[]): Pose {
  const along = (axis: number): number[] => poses.map(({ position }) => position[axis]);
  const middle = (axis: number): number =>
    (Math.min(...along(axis)) + Math.max(...along(axis))) / 2;
  return { position: [middle(0), Math.min(...along(1)), middle(2)], rotation: NO_ROTATION };
}

class Copier {
  readonly dropped: Copied["dropped"] = [];
  readonly selected = new Map<string, Selected>();
  readonly #context: ForgeContext;
  /** By scope and target, the selected things that it reaches. */
  readonly #reached = new Map<string, string[]>();

  constructor(context: ForgeContext, iids: readonly string[]) {
    this.#context = context;
    for (const iid of new Set(iids)) {
      const merged = context.book.merged(iid);
      const pose = context.book.poseOf(merged);
      if (merged?.entry.op !== "place" || !pose) {
        throw new Refusal("unknown-instance", `There is no thing ${quote(iid)} to copy.`, iid);
      }
      const { entry } = merged;
      const scope = scopeOf(merged.origin.author, merged.origin.layer);
      this.selected.set(iid, { entry, pose, scope });
      for (const target of [
        iid,
        ...(entry.name === undefined ? [] : targetsReaching(entry.name)),
      ]) {
        addTo(this.#reached, `${scope} ${target}`, iid);
      }
    }
  }

  placement({ entry, pose, scope }: Selected, anchor: Pose): EntryOf<"place"> {
    const { reset, leasable, parent, conns = [], name, origin, kv, ...rest } = entry;
    const inner = conns.flatMap((conn) => this.#rewired(entry.iid, scope, conn));
    const hasParent = parent !== undefined && this.selected.has(parent);
    if (parent !== undefined && !hasParent) this.#drop(entry.iid, "Its parent is not selected.");
    if (inner.length > MAX_WIRES_PER_ENTITY) {
      const message = `Its wildcards reach more than ${MAX_WIRES_PER_ENTITY} of the selected things. Select fewer.`;
      throw new Refusal("too-large", message, entry.iid);
    }
    return {
      ...rest,
      ...(this.#context.settings.kids ? { kv: this.#withoutText(kv) } : { name, origin, kv }),
      at: locationOf(relativeTo(anchor, pose)),
      ...(hasParent && { parent }),
      ...(inner.length > 0 && { conns: inner }),
    };
  }

  joins(): EntryOf<"weld" | "link">[] {
    const { book, state } = this.#context;
    const near = [...this.selected.keys()].flatMap((iid) => [
      ...book.dependantsOf(iid),
      ...state.layers.joinsAt(iid).map(({ entry }) => keyOf(entry)),
    ]);
    return [...new Set(near)].flatMap((key) => {
      const entry = book.merged(key)?.entry;
      if (!entry || entry.op === "place") return [];
      const ends = idsNeededBy(entry);
      const inside = ends.filter((end) => this.selected.has(end));
      const { reset, ...join } = entry;
      if (inside.length === ends.length) return join;
      this.#drop(inside[0], `A ${entry.op} leads to something that is not selected.`);
      return [];
    });
  }

  /** A name or wildcard becomes a wire to each selected match, so a copy never drives its original. */
  #rewired(iid: string, scope: string, conn: Connection): Connection[] {
    const { target, output, input } = conn;
    if (target.startsWith("!")) return [conn];
    const inside = this.#reached.get(`${scope} ${target}`) ?? [];
    if (inside.length === 0 || this.#reachesOutside(iid, scope, target)) {
      const whom = target.slice(target.indexOf("#") + 1);
      this.#drop(iid, `${output} → ${whom} ${input} leads out of the selection.`);
    }
    const takers = inside.filter((one) => !isByName(target) || this.#takes(one, input));
    return takers.map((one) => ({ ...conn, target: one }));
  }

  /** The town's things have text that a child could not have typed, and so cannot paste. */
  #withoutText(kv: EntryOf<"place">["kv"]): EntryOf<"place">["kv"] {
    const kept = Object.entries(kv ?? {}).filter(([, one]) => isFromCatalogue(this.#context, one));
    return kv && Object.fromEntries(kept);
  }

  #takes(iid: string, input: string): boolean {
    const { entry } = this.selected.get(iid) as Selected;
    return Object.hasOwn(this.#context.stock.classes.get(entry.class)?.io.inputs ?? {}, input);
  }

  #reachesOutside(iid: string, scope: string, target: string): boolean {
    if (!isByName(target)) return false;
    const { book, state } = this.#context;
    const maker = book.makerOf(iid);
    if (maker) {
      for (const match of book.shelfOf(maker).matches(target))
        if (!this.selected.has(match)) return true;
      return false;
    }
    const names = state.instances.namesIn(scope);
    for (let match = names.next(target); match; match = names.next(target, match)) {
      if (!this.selected.has(state.instances.labelOf(match.entity))) return true;
    }
    return false;
  }

  #drop(iid: string, text: string): void {
    if (this.dropped.length < MAX_DROPPED) this.dropped.push({ iid, text });
  }
}

export function copy(context: ForgeContext, { iids, anchor: wanted }: AskOf<"copy">): Copied {
  if (iids.length === 0) throw new Refusal("nothing-to-do", "Select something to copy.");
  const copier = new Copier(context, iids);
  const selected = [...copier.selected.values()];
  const anchor = wanted ?? groundUnder(selected.map(({ pose }) => pose));
  const entries = [...selected.map((one) => copier.placement(one, anchor)), ...copier.joins()];
  const locals = new Map(entries.map(({ iid }, index) => [iid, `#${index + 1}`]));
  const clip: Clip = { kind: "clip", format: 1, entries: withIds(entries, locals) };
  const isLong = JSON.stringify(clip).length > MAX_REQUEST_LENGTH - ENVELOPE_LENGTH;
  if (isLong || entries.length > MAX_GROUP_ENTRIES) {
    throw new Refusal("too-large", "This is too much to paste in one go. Select less.");
  }
  return { clip, anchor, dropped: copier.dropped };
}

/** For each name in the clip, one that nothing in the layer has, so that no old wire reaches a copy by it. */
function freshNames(names: readonly string[], shelf: Shelf): Map<string, string> {
  const fresh = new Map<string, string>();
  const given = new Set<string>();
  const isTaken = (name: string): boolean =>
    given.has(name) || shelf.isWiredTo(name) || shelf.samples(name).length > 0;
  for (const name of new Set(names)) {
    const stem = name.replace(/_\d+$/, "").slice(0, MAX_NAME_STEM);
    const leap = shelf.entities + given.size;
    let candidate = name;
    for (let number = 2; isTaken(candidate); number += number < NUMBERED_IN_TURN ? 1 : leap) {
      candidate = `${stem}_${number}`;
    }
    given.add(candidate);
    fresh.set(name, candidate);
  }
  return fresh;
}

/** The entries that would make the clip there. */
export function entriesOf({ clip, at }: AskOf<"paste">, shelf: Shelf): OverlayEntry[] {
  checkShapes(clip.entries);
  const names = freshNames(
    clip.entries.flatMap((entry) => (entry.op === "place" && entry.name) || []),
    shelf,
  );
  return clip.entries.map((entry) => {
    if (entry.op === "weld" || entry.op === "link") return entry;
    if (entry.op !== "place" || !("world" in entry.at)) {
      throw new Refusal(
        "bad-clip",
        "A clip holds only placements relative to its anchor, welds and links.",
      );
    }
    const local = { position: entry.at.world, rotation: entry.at.rot ?? NO_ROTATION };
    const name = entry.name === undefined ? {} : { name: names.get(entry.name) };
    return { ...entry, ...name, at: locationOf(compose(at, local)) };
  });
}
