// Cuts from a layer the excerpt that an edit can have affected, and gives it to the mods' validator.
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { Connection, EntryOf, OverlayEntry } from "../../../kernel/formats/documents.ts";
import { isInstanceId, keyOf } from "../../../kernel/overlays/change.ts";
import { revisedSourceOf } from "../../../kernel/overlays/revision.ts";
import { keysOf, valueAt } from "../../packages/documents/pointer.ts";
import { checkExcerpt, type Excerpt } from "../../packages/validate/overlays/check-excerpt.ts";
import { isEndless } from "../../packages/validate/overlays/loops.ts";
import type { ForgeContext } from "../context.ts";
import { type Book, type Holding, idsNeededBy } from "../layers/book.ts";
import { isByName, targetsReaching } from "../layers/shelf.ts";
import type { Problem } from "../protocol.ts";
import { asSentence } from "../refusal.ts";
import type { Delta, Draft } from "./draft.ts";

/** A loop is legal, so the search for one may give up. */
const MAX_FOLLOWED = 64;
/** A mod may be loaded on another base, so these only warn it. A builder's is known. */
const ERRORS_HERE = new Set(["unknown-anchor"]);

export interface Finding extends Problem {
  /** The same for the same mistake, before and after an edit. */
  signature: string;
}

type Placement = EntryOf<"place">;

function placementIn(holding: Holding | undefined): Placement | undefined {
  return holding?.entry.op === "place" ? holding.entry : undefined;
}

/** The entries to check in full, and those whose parents or wires are to be followed further. */
interface Subjects {
  keys: Set<string>;
  reparented: string[];
  rewired: string[];
}

/** Wires by name are affected only if the classes that their target reaches have changed. */
function affectedByNames(draft: Draft, deltas: readonly Delta[]): string[] {
  const { book } = draft;
  const probes = deltas.flatMap(({ before, after }) => {
    const [was, now] = [placementIn(before), placementIn(after)];
    if (was?.name === now?.name && was?.class === now?.class) return [];
    const shelf = book.shelfOf(((before ?? after) as Holding).builder);
    return [was, now].flatMap((entry) => {
      const targets = entry?.name === undefined ? [] : targetsReaching(entry.name);
      const wired = targets.filter((target) => shelf.isWiredTo(target));
      return wired.map((target) => ({ shelf, target, classId: (entry as Placement).class }));
    });
  });
  if (probes.length === 0) return [];
  const reaches = (): boolean[] => probes.map((one) => one.shelf.hasMatch(one.target, one.classId));
  const [before, after] = [draft.asBefore(reaches), reaches()];
  const changed = probes.filter((_, index) => before[index] !== after[index]);
  const lists = new Set(changed.map(({ shelf, target }) => shelf.wiredTo(target)));
  return [...lists].flatMap((keys) => [...keys]);
}

export function subjectsOf(draft: Draft): Subjects {
  const { book, deltas } = draft;
  const keys = new Set([...deltas.map(({ key }) => key), ...affectedByNames(draft, deltas)]);
  const subjects: Subjects = { keys, reparented: [], rewired: [] };
  for (const { key, before, after } of deltas) {
    const [was, now] = [placementIn(before), placementIn(after)];
    if (!book.merged(key) || was?.class !== now?.class) {
      for (const dependant of book.dependantsOf(key)) keys.add(dependant);
    }
    if (was?.parent !== now?.parent) subjects.reparented.push(key);
    const wiring = (entry?: Placement): string => JSON.stringify([entry?.name, entry?.conns]);
    if (wiring(was) !== wiring(now)) subjects.rewired.push(key);
  }
  return subjects;
}

/** Gathers one builder's excerpt. Neighbours come with only the keys that bear on the subjects. */
class Cutting {
  readonly entries = new Map<string, OverlayEntry>();
  readonly foreign = new Map<string, Excerpt["foreign"][number]>();
  readonly #book: Book;
  readonly #builder: string;

  constructor(book: Book, builder: string, { keys, reparented, rewired }: Subjects) {
    this.#book = book;
    this.#builder = builder;
    for (const key of keys) {
      const holding = book.get(key);
      if (holding?.builder === builder) this.entries.set(key, holding.entry);
    }
    const subjects = new Set(this.entries.keys());
    for (const entry of [...this.entries.values()]) this.#addNeighbours(entry);
    this.#followParents(
      reparented.filter((key) => subjects.has(key)),
      subjects,
    );
    this.#followWires(
      rewired.filter((key) => subjects.has(key)),
      subjects,
    );
  }

  #own(iid: string): Placement | undefined {
    return this.#book.makerOf(iid) === this.#builder ? placementIn(this.#book.get(iid)) : undefined;
  }

  #addNeighbours(entry: OverlayEntry): void {
    for (const iid of "iid" in entry ? idsNeededBy(entry) : [keyOf(entry)]) this.#add(iid);
    for (const { target } of (entry.op === "place" && entry.conns) || []) {
      if (!isByName(target)) continue;
      for (const iid of this.#book.shelfOf(this.#builder).samples(target)) this.#add(iid);
    }
  }

  #add(iid: string, more?: Partial<Placement>): void {
    const own = this.#own(iid);
    if (own) {
      const { op, at, name } = own;
      const stub = { op, iid, class: own.class, at, ...(name !== undefined && { name }) };
      this.entries.set(iid, { ...stub, ...this.entries.get(iid), ...more } as Placement);
      return;
    }
    const isRemoved = this.#book.get(iid)?.entry.op === "remove" && this.entries.has(iid);
    const merged = isRemoved
      ? this.#book.merged(iid, { holding: undefined })
      : this.#book.merged(iid);
    if (merged) this.foreign.set(iid, merged.entry);
  }

  #followParents(keys: string[], subjects: ReadonlySet<string>): void {
    const line = new Set(keys);
    for (const iid of line) {
      const parent = this.#own(iid)?.parent;
      if (parent === undefined || !this.#own(parent)) continue;
      this.#add(parent);
      if (!subjects.has(iid)) this.#add(iid, { parent });
      line.add(parent);
    }
  }

  #followWires(keys: string[], subjects: ReadonlySet<string>): void {
    const reached = new Set(keys);
    const limit = reached.size + MAX_FOLLOWED;
    for (const iid of reached) {
      const conns = this.#own(iid)?.conns?.filter(isEndless) ?? [];
      for (const conn of conns) {
        for (const target of this.#targetsOf(conn)) {
          if (reached.size >= limit) return;
          reached.add(target);
        }
      }
      if (subjects.has(iid) || conns.length === 0) continue;
      this.#add(iid, { conns });
      this.#addNeighbours(this.entries.get(iid) as Placement);
    }
  }

  #targetsOf({ target }: Connection): Iterable<string> {
    if (isInstanceId(target)) return [target];
    return isByName(target) ? this.#book.shelfOf(this.#builder).matches(target) : [];
  }
}

export function problemOf({ severity, code, message }: Diagnostic, iid?: string): Problem {
  const raised = ERRORS_HERE.has(code) ? "error" : severity;
  return { severity: raised, code, message: asSentence(message), ...(iid && { iid }) };
}

/** Of the book as it now is. */
export function validate({ book, surroundings }: ForgeContext, subjects: Subjects): Finding[] {
  const builders = new Set([...subjects.keys].flatMap((key) => book.get(key)?.builder ?? []));
  return [...builders].flatMap((builder) => {
    const cutting = new Cutting(book, builder, subjects);
    const [keys, entries] = [[...cutting.entries.keys()], [...cutting.entries.values()]];
    const excerpt = {
      source: revisedSourceOf(builder),
      entries,
      foreign: [...cutting.foreign.values()],
    };
    return checkExcerpt(excerpt, surroundings).flatMap((diagnostic) => {
      const { pointer, code, severity } = diagnostic;
      const iid: string | undefined = keys[Number(keysOf(pointer)[1])];
      const isAside =
        severity === "warning" && code !== "zero-delay-loop" && !subjects.keys.has(iid);
      if (isAside) return [];
      const value = iid === undefined ? diagnostic.message : valueAt({ entries }, pointer);
      return {
        ...problemOf(diagnostic, iid),
        signature: `${iid} ${code} ${JSON.stringify(value)}`,
      };
    });
  });
}
