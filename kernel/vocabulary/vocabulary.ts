import type {
  ClassDocument,
  ComponentDocument,
  EventDocument,
  FieldDocument,
} from "../formats/documents.ts";
import { byCodeUnit, CORE_MOD, namespaceOf, vocabularyName } from "../formats/names.ts";
import { defaultOf, layoutOf } from "../formats/values.ts";
import type { Mod } from "../mod/mod.ts";
import { packRecord, type RecordValues } from "./records.ts";
import { Registry } from "./registry.ts";
import type { ClassType, ColumnType, ComponentType, EventType, FieldType } from "./types.ts";
import { labelOf } from "./types.ts";

/** A class with its inheritance applied. */
export interface ClassDefinition extends Pick<ClassDocument, "parts" | "destructible" | "systems"> {
  id: string;
  components?: Record<string, unknown>;
}

/** Its own, and those that its parts, its health and its `systems` attributes imply. */
function componentsOf({ components, parts, destructible, systems }: ClassDefinition): RecordValues {
  const all = { ...components };
  // A provider finds them by the component of the attribute's name, where `core` defines one.
  for (const attribute of Object.keys(systems ?? {})) all[attribute] = {};
  if (parts?.length) all.dynamics = {};
  if (destructible) all.health = { hp: destructible.health, ...(all.health as RecordValues) };
  return all;
}

export interface VocabularyDefinition {
  components: readonly ComponentDocument[];
  events: readonly EventDocument[];
  fields: readonly FieldDocument[];
  /** The classes that can have entities. */
  classes: readonly ClassDefinition[];
}

/** The class of the one entity that carries every `world` component. */
export const WORLD_CLASS = "core:world";
/** Its document is abstract, so that no mod can spawn or place one. */
export const PLAYER_CLASS = "core:player";
/** The class of a session's own entity, which is nowhere and has no inputs. */
const SESSION_CLASS = "core:session";

type ProviderLookup = (name: string) => Mod | undefined;

function sortedByName<Document extends { kind: string; id: string }>(
  documents: readonly Document[],
): [string, Document][] {
  const named = documents.map((document): [string, Document] => [
    vocabularyName(document),
    document,
  ]);
  return named.sort(([a], [b]) => byCodeUnit(a, b));
}

function addRecordTypes<Type extends ComponentType | EventType>(
  documents: readonly Type["document"][],
  types: Registry<Type>,
  columns: Registry<ColumnType<Type>>,
  providerOf: ProviderLookup,
): void {
  for (const [name, document] of sortedByName(documents)) {
    const specs = Object.entries(document.fields ?? {}).sort(([a], [b]) => byCodeUnit(a, b));
    const layouts = specs.map(([, spec]) => layoutOf(spec));
    const defaults = new Uint8Array(layouts.reduce((sum, { bytes }) => sum + bytes, 0));
    const own: ColumnType<Type>[] = [];
    const provider = providerOf(name);
    const parent = { handle: types.nextHandle, name, document, provider, columns: own, defaults };
    const type = parent as unknown as Type;
    let offset = 0;
    for (const [index, layout] of layouts.entries()) {
      const handle = columns.nextHandle;
      own.push({ handle, name: specs[index][0], parent: type, index, offset, layout });
      columns.add(labelOf(own[index]), own[index]);
      offset += layout.bytes;
    }
    const values = Object.fromEntries(specs.map(([field, spec]) => [field, defaultOf(spec)]));
    defaults.set(packRecord(type, values));
    types.add(name, type);
  }
}

/** Every component, event, field and class of a world. */
export class Vocabulary {
  readonly components = new Registry<ComponentType>("component");
  readonly columns = new Registry<ColumnType<ComponentType>>("component field");
  readonly events = new Registry<EventType>("event");
  readonly eventColumns = new Registry<ColumnType<EventType>>("event field");
  readonly fields = new Registry<FieldType>("field");
  readonly classes = new Registry<ClassType>("class");
  readonly transform: ComponentType;
  readonly position: ColumnType<ComponentType>;
  readonly rotation: ColumnType<ComponentType>;
  readonly worldClass: ClassType;
  readonly playerClass: ClassType;
  readonly sessionClass: ClassType = { handle: 0, id: SESSION_CLASS, components: new Map() };

  /** `claims` maps a bare `core` name to the mod that provides it. */
  constructor(
    definition: VocabularyDefinition,
    mods: Registry<Mod>,
    claims: ReadonlyMap<string, Mod>,
  ) {
    const providerOf: ProviderLookup = (name) =>
      namespaceOf(name) === CORE_MOD ? claims.get(name) : mods.find(namespaceOf(name));
    addRecordTypes(definition.components, this.components, this.columns, providerOf);
    addRecordTypes(definition.events, this.events, this.eventColumns, providerOf);
    for (const [name, document] of sortedByName(definition.fields)) {
      const handle = this.fields.nextHandle;
      this.fields.add(name, { handle, name, document, provider: providerOf(name) });
    }
    this.transform = this.components.named("transform");
    this.position = this.columns.named("transform.position");
    this.rotation = this.columns.named("transform.rotation");
    for (const classDefinition of definition.classes) this.#addClass(classDefinition);

    const globals = this.components.items.filter(({ document }) => document.world);
    const components = new Map(globals.map((type) => [type, type.defaults]));
    this.worldClass = { handle: 0, id: WORLD_CLASS, components };
    const posed = new Map([[this.transform, this.transform.defaults]]);
    this.playerClass = { handle: 0, id: PLAYER_CLASS, components: posed };
  }

  #addClass(definition: ClassDefinition): void {
    const { id } = definition;
    const components = new Map([[this.transform, this.transform.defaults]]);
    for (const [name, values] of Object.entries(componentsOf(definition))) {
      const type = this.components.find(name);
      // It belongs to an optional dependency that is not loaded.
      if (!type) continue;
      // A component with no columns may hold structured data, which stays in the catalogue.
      const hasColumns = type.columns.length > 0;
      components.set(type, hasColumns ? packRecord(type, values as RecordValues) : type.defaults);
    }
    this.classes.add(id, { handle: this.classes.nextHandle, id, components });
  }
}
