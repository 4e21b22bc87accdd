import { Query } from "../entities/query.ts";
import { Inbox } from "../events/inbox.ts";
import type { SystemDocument } from "../formats/documents.ts";
import { byCodeUnit } from "../formats/names.ts";
import { SIGNAL_EVENT } from "../io/signals.ts";
import type { Mod } from "../mod/mod.ts";
import type { Registry } from "../vocabulary/registry.ts";
import type { ComponentType, EventType, FieldType } from "../vocabulary/types.ts";
import type { Vocabulary } from "../vocabulary/vocabulary.ts";

export const TICKS_PER_SECOND = 60;

/** Names that this world lacks belong to an optional dependency, or to entity I/O. */
function loaded<Item>(registry: Registry<Item>, ...lists: (string[] | undefined)[]): Set<Item> {
  const names = lists.flatMap((list) => list ?? []);
  return new Set(names.flatMap((name) => registry.find(name) ?? []));
}

/** A system's manifest, bound to a world. */
export class System {
  readonly id: string;
  readonly mod: Mod;
  /** Its position among its mod's systems, sorted by id. */
  readonly index: number;
  readonly every: number;
  readonly cosmetic: boolean;
  /** An owner's browser runs it too, on the rows that it owns. */
  readonly isDeterministic: boolean;
  readonly isMigration: boolean;
  readonly isWarmUp: boolean;
  /** A mission names it, so it runs once for each session of that mission, and at no other time. */
  readonly isScript: boolean;
  readonly reads: ReadonlySet<ComponentType>;
  readonly writes: ReadonlySet<ComponentType>;
  readonly fieldsRead: ReadonlySet<FieldType>;
  readonly fieldsWritten: ReadonlySet<FieldType>;
  readonly eventsIn: ReadonlySet<EventType>;
  readonly eventsOut: ReadonlySet<EventType>;
  /** Sorted by name. */
  readonly queries: Query[];
  readonly inbox = new Inbox();
  /** It has been called in the tick under way. */
  called = false;

  constructor(
    document: SystemDocument,
    mod: Mod,
    index: number,
    vocabulary: Vocabulary,
    isScript = false,
  ) {
    const { components, fields, events } = vocabulary;
    this.id = document.id;
    this.mod = mod;
    this.index = index;
    this.every = document.every ?? 1;
    this.cosmetic = document.phase === "post";
    this.isDeterministic = document.mode === "deterministic";
    this.isMigration = document.phase === "migrate";
    this.isWarmUp = document.phase === "warm";
    this.isScript = isScript;
    this.reads = loaded(components, document.reads, document.writes);
    this.writes = loaded(components, document.writes);
    this.fieldsRead = loaded(fields, document.fieldsRead, document.fieldsWritten);
    this.fieldsWritten = loaded(fields, document.fieldsWritten);
    this.eventsIn = loaded(events, document.eventsIn, [SIGNAL_EVENT]);
    this.eventsOut = loaded(events, document.eventsOut);
    this.queries = Object.entries(document.queries ?? {})
      .sort(([a], [b]) => byCodeUnit(a, b))
      .map(([name, spec]) => new Query(name, spec, mod, vocabulary));
  }
}
