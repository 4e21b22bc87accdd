// What follows from an edit. It joins the same group, so it passes the same checks and undoes with it.

import type { Connection, EntryOf, Location } from "../../../kernel/formats/documents.ts";
import { isSame } from "../../../kernel/formats/same-json.ts";
import { poseOf } from "../../../kernel/space/entity-pose.ts";
import { compose, lengthOf, normalise, type Pose, relativeTo } from "../../../kernel/space/pose.ts";
import type { ForgeContext } from "../context.ts";
import { type Book, type Holding, idsNeededBy } from "../layers/book.ts";
import type { Problem } from "../protocol.ts";
import type { Delta, Draft } from "./draft.ts";
import { modify } from "./fold.ts";

/** A body that has settled by less than this is where it was put. */
const DRIFT_M = 0.05;
/** The cosine of half the angle that it may likewise have turned: about 2°. */
const STRAIGHT = 0.99985;

/** To a tenth of a millimetre, so that an exported file can be read. */
export function locationOf({ position, rotation }: Pose): Location {
  const [x, y, z] = position.map((metres) => Math.round(metres * 1e4) / 1e4 + 0);
  const [i, j, k, w] = normalise(rotation).map((lane) => Math.round(lane * 1e7) / 1e7 + 0);
  return { world: [x, y, z], ...(w !== 1 || i || j || k ? { rot: [i, j, k, w] } : {}) };
}

function placementOf(
  book: Book,
  key: string,
  holding: Holding | undefined,
): EntryOf<"place"> | undefined {
  const entry = book.merged(key, { holding })?.entry;
  return entry?.op === "place" ? entry : undefined;
}

class KnockOns {
  readonly notes: Problem[] = [];
  readonly #context: ForgeContext;
  readonly #draft: Draft;
  readonly #book: Book;
  readonly #builder: string;

  constructor(context: ForgeContext, draft: Draft, builder: string) {
    this.#context = context;
    this.#draft = draft;
    this.#book = draft.book;
    this.#builder = builder;
  }

  /** Their welds and links go, their children stay where they are, and wires to their ids are cut. */
  letGo(): void {
    const gone = new Set(
      this.#draft.deltas.flatMap(({ key }) => (this.#book.merged(key) ? [] : key)),
    );
    const cuts = new Map<string, number>();
    // Each is written once, however many of its wires go.
    for (const dependant of new Set([...gone].flatMap((key) => this.#book.dependantsOf(key)))) {
      const entry = this.#now(dependant);
      if (!entry) {
        this.#draft.set(dependant, undefined);
        continue;
      }
      const conns: Connection[] = [];
      for (const conn of entry.conns ?? []) {
        if (gone.has(conn.target)) cuts.set(conn.target, (cuts.get(conn.target) ?? 0) + 1);
        else conns.push(conn);
      }
      const unset = gone.has(entry.parent ?? "") ? ["parent" as const] : [];
      modify(this.#draft, this.#builder, dependant, { set: { conns }, unset });
    }
    for (const [iid, cut] of cuts) {
      const message = cut === 1 ? "The wire to it went too." : `The ${cut} wires to it went too.`;
      this.notes.push({ severity: "warning", code: "wires-removed", message, iid });
    }
  }

  /** Wires that called a thing by a name which nothing has now go on reaching it, and nothing else. */
  followNames(): void {
    /** By source, the new target for each old name. */
    const renames = new Map<string, Map<string, string>>();
    for (const { key, after } of this.#draft.deltas) {
      const [was, name] = [this.#was(key)?.name, this.#now(key)?.name];
      if (was === undefined || after?.entry.op !== "place" || was === name) continue;
      const shelf = this.#book.shelfOf(after.builder);
      if (shelf.samples(was).length > 0) continue;
      const [, namesake] = name === undefined ? [] : shelf.matches(name);
      const target = name === undefined || namesake ? key : name;
      for (const source of shelf.wiredTo(was)) {
        const targets = renames.get(source) ?? new Map<string, string>();
        if (!targets.has(was)) renames.set(source, targets.set(was, target));
      }
    }
    for (const [source, targets] of renames) {
      const conns = this.#now(source)?.conns?.map((conn) => ({
        ...conn,
        target: targets.get(conn.target) ?? conn.target,
      }));
      modify(this.#draft, this.#builder, source, { set: { conns } });
    }
  }

  /** A new weld or parent holds things as they now stand, which physics may have changed. */
  pinEnds({ key, after }: Delta): void {
    const parent = this.#now(key)?.parent;
    const ends = after?.entry.op === "weld" ? idsNeededBy(after.entry) : [];
    if (parent !== undefined && parent !== this.#was(key)?.parent) ends.push(key, parent);
    for (const end of ends) {
      const { state } = this.#context;
      const entity = state.instances.withId(end)?.entity;
      const live = entity === undefined ? undefined : poseOf(state, entity);
      const placed = this.#book.poseOf(this.#book.merged(end));
      if (!live || !placed || !this.#book.makerOf(end) || this.#hasMoved(end)) continue;
      const { position, rotation } = relativeTo(placed, live);
      if (lengthOf(position) < DRIFT_M && Math.abs(rotation[3]) > STRAIGHT) continue;
      modify(this.#draft, this.#builder, end, { set: { at: locationOf(live) } });
    }
  }

  /** The kernel carries them anyway. This keeps their entries true, for saves and exports. */
  carryChildren({ key }: Delta): void {
    if (!this.#hasMoved(key)) return;
    const moved = new Set([key]);
    for (const parent of moved) {
      const [from, to] = [this.#poseOf(this.#was(parent)), this.#poseOf(this.#now(parent))];
      for (const child of from && to ? this.#childrenOf(parent) : []) {
        const pose = this.#poseOf(this.#now(child));
        if (!from || !to || !pose || this.#hasMoved(child)) continue;
        const at = locationOf(compose(to, relativeTo(from, pose)));
        modify(this.#draft, this.#builder, child, { set: { at } });
        moved.add(child);
      }
    }
  }

  /** Those that it had before this edit, and still has. */
  #childrenOf(parent: string): string[] {
    const { instances } = this.#context.state;
    const instance = instances.withId(parent);
    const living = instance ? instances.family.childrenOf(instance) : [];
    const candidates = [
      ...this.#book.dependantsOf(parent),
      ...living.map(({ entity }) => instances.labelOf(entity)),
    ];
    return candidates.filter(
      (one) => this.#was(one)?.parent === parent && this.#now(one)?.parent === parent,
    );
  }

  #hasMoved(key: string): boolean {
    return !isSame(this.#was(key)?.at, this.#now(key)?.at);
  }

  #poseOf(entry: EntryOf<"place"> | undefined): Pose | undefined {
    return this.#book.poseOf(entry && { entry });
  }

  #was(key: string): EntryOf<"place"> | undefined {
    return placementOf(this.#book, key, this.#draft.before(key));
  }

  #now(key: string): EntryOf<"place"> | undefined {
    return placementOf(this.#book, key, this.#book.get(key));
  }
}

/** Returns what the builder should be told of them. */
export function addKnockOns(context: ForgeContext, draft: Draft, builder: string): Problem[] {
  const knockOns = new KnockOns(context, draft, builder);
  knockOns.letGo();
  knockOns.followNames();
  for (const step of ["pinEnds", "carryChildren"] as const) {
    for (const delta of draft.deltas) knockOns[step](delta);
  }
  return knockOns.notes;
}
