// Decides what a mod's generated code holds, and what each thing in it is called.
import type { Catalogue } from "../../../host/packages/catalogue/catalogue.ts";
import { diagnosticAt, type ParsedFile } from "../../../host/packages/documents/parse.ts";
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import type {
  ComponentDocument,
  EventDocument,
  FieldDocument,
  ModManifest,
  SystemDocument,
  ValueSpec,
} from "../../../kernel/formats/documents.ts";
import {
  byCodeUnit,
  CORE_MOD,
  namespaceOf,
  vocabularyName,
} from "../../../kernel/formats/names.ts";
import { layoutOf } from "../../../kernel/formats/values.ts";
import { localName, NameScope, pascalIdentifier } from "./identifiers.ts";

/** Exported by the generated file, or used in it. */
const RESERVED = [
  "Classes",
  "Fields",
  "Settings",
  "Vec3",
  "Quat",
  "Entity",
  "EntityClass",
  "Field",
  "Signals",
  "Sounds",
  "Particles",
  "Decals",
];

export interface ValuePlan {
  name: string;
  spec: ValueSpec;
  bytes: number;
  /** The generated enum's name, for a value of that type. */
  enumName?: string;
}

/** A component or an event. */
export interface RecordPlan {
  name: string;
  className: string;
  description?: string;
  isGlobal: boolean;
  values: ValuePlan[];
}

export interface QueryPlan {
  className: string;
  rowName: string;
  components: { record: RecordPlan; writable: boolean }[];
}

export interface SystemPlan {
  document: SystemDocument;
  source: ParsedFile;
  /** Sorted by name, so that a position here is the query's number. */
  queries: QueryPlan[];
  events: RecordPlan[];
}

export interface CodePlan {
  /** Sorted by id, so that a position here is the argument of `run-system`. */
  systems: SystemPlan[];
  queries: QueryPlan[];
  components: RecordPlan[];
  events: RecordPlan[];
  fields: FieldDocument[];
  classIds: string[];
  effectIds: Record<"sound" | "particle" | "decal", string[]>;
  settings: NonNullable<ModManifest["settings"]>;
}

function planRecord(document: ComponentDocument | EventDocument, names: NameScope): RecordPlan {
  const name = vocabularyName(document);
  const plain = pascalIdentifier(localName(name));
  const withKind = plain + pascalIdentifier(document.kind);
  const className = names.claim(plain, withKind, pascalIdentifier(`${name} ${document.kind}`));
  const values = Object.entries(document.fields ?? {}).map(([field, spec]): ValuePlan => {
    const enumName = className + pascalIdentifier(field);
    const named = spec.type === "enum" ? { enumName: names.claim(enumName) } : {};
    return { name: field, spec, bytes: layoutOf(spec).bytes, ...named };
  });
  const isGlobal = document.kind === "component" && (document.world ?? false);
  return { name, className, description: document.description, isGlobal, values };
}

function shapeOf({ components }: QueryPlan): string {
  const parts = components.map(({ record, writable }) => `${record.name} ${writable}`);
  return parts.sort().join();
}

class QueryPlanner {
  readonly planned = new Map<string, QueryPlan>();
  readonly #components: Map<string, RecordPlan>;
  readonly #names: NameScope;

  constructor(components: RecordPlan[], names: NameScope) {
    this.#components = new Map(components.map((record) => [record.name, record]));
    this.#names = names;
  }

  /** Systems may share a query's name, and then they share its class. */
  plan(system: SystemDocument, source: ParsedFile): QueryPlan[] {
    const specs = Object.entries(system.queries ?? {}).sort(([a], [b]) => byCodeUnit(a, b));
    return specs.map(([className, spec]) => {
      const refuse = (cause: string): InputError => {
        const message = `${cause} Give this query another name.`;
        return new InputError([
          diagnosticAt(source, `/queries/${className}`, "query-name", message),
        ]);
      };
      if (RESERVED.includes(className)) throw refuse(`The SDK already has a "${className}".`);
      const components = spec.with.flatMap((name) => {
        const record = this.#components.get(name);
        return record ? [{ record, writable: system.writes?.includes(name) ?? false }] : [];
      });
      const earlier = this.planned.get(className);
      const rowName = earlier?.rowName ?? this.#names.claim(`${className}Row`);
      const query = { className, rowName, components };
      if (earlier && shapeOf(earlier) !== shapeOf(query)) {
        throw refuse(`Another system's "${className}" has or writes different components.`);
      }
      this.planned.set(className, earlier ?? query);
      return earlier ?? query;
    });
  }
}

export function planCode(manifest: ModManifest, catalogue: Catalogue): CodePlan {
  const isOwn = (id: string): boolean => namespaceOf(id) === manifest.id;
  const systems = catalogue.ofKind("system").filter(({ id }) => isOwn(id));
  const used = new Set(
    systems.flatMap((system) => {
      const { reads, writes, fieldsRead, fieldsWritten, eventsIn, eventsOut } = system;
      const lists = [reads, writes, fieldsRead, fieldsWritten, eventsIn, eventsOut];
      return lists.flatMap((list) => list ?? []);
    }),
  );
  // The mod's own come first, so that nothing another mod adds can rename them.
  const ownFirst = <Document extends { id: string }>(documents: Document[]): Document[] =>
    documents.sort((a, b) => Number(isOwn(b.id)) - Number(isOwn(a.id)) || byCodeUnit(a.id, b.id));
  const isWanted = (document: { kind: string; id: string }): boolean =>
    isOwn(document.id) || used.has(vocabularyName(document));

  const queryNames = systems.flatMap(({ queries }) => Object.keys(queries ?? {}));
  const names = new NameScope([...RESERVED, ...queryNames]);
  const documents = [...catalogue.ofKind("component"), ...catalogue.ofKind("event")];
  const components: RecordPlan[] = [];
  const events: RecordPlan[] = [];
  for (const document of ownFirst(documents.filter(isWanted))) {
    (document.kind === "event" ? events : components).push(planRecord(document, names));
  }

  const planner = new QueryPlanner(components, names);
  const systemPlans = ownFirst(systems).map((document): SystemPlan => {
    const source = catalogue.sourceOf(document.id) as ParsedFile;
    const heard = events.filter(({ name }) => document.eventsIn?.includes(name));
    return { document, source, queries: planner.plan(document, source), events: heard };
  });
  const reachable = {
    ...manifest.depends,
    ...manifest.optional,
    [CORE_MOD]: "",
    [manifest.id]: "",
  };
  const classes = catalogue
    .ofKind("class")
    .filter((one) => !one.abstract && Object.hasOwn(reachable, namespaceOf(one.id)));
  const idsOf = (kind: keyof CodePlan["effectIds"]): string[] =>
    ownFirst(catalogue.ofKind(kind))
      .map(({ id }) => id)
      .filter((id) => Object.hasOwn(reachable, namespaceOf(id)));
  return {
    effectIds: { sound: idsOf("sound"), particle: idsOf("particle"), decal: idsOf("decal") },
    systems: systemPlans,
    queries: [...planner.planned.values()],
    components,
    events,
    fields: ownFirst(catalogue.ofKind("field").filter(isWanted)),
    classIds: ownFirst(classes).map(({ id }) => id),
    settings: manifest.settings ?? {},
  };
}
