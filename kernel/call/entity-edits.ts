import type { EntityStore } from "../entities/entity-store.ts";
import type { Mod } from "../mod/mod.ts";
import type { ClassType, ColumnType, ComponentType } from "../vocabulary/types.ts";
import type { Holding } from "./authority.ts";

type ComponentColumn = ColumnType<ComponentType>;

function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, Empty: new () => Value): Value {
  if (!map.has(key)) map.set(key, new Empty());
  return map.get(key) as Value;
}

/** Adding or removing a row touches each of its columns, and a group's first row makes them. */
export interface ColumnWork {
  touched: number;
  made: number;
}

/** The column of ids included. */
function columnsOf(types: Iterable<ComponentType>): number {
  let count = 0;
  for (const { columns } of types) count += 1 + columns.length;
  return count;
}

/** A call's checked changes to single entities, kept so that each kind is applied in one pass. */
export class EntityEdits {
  /** Their ids follow on from the store's `nextId`. */
  readonly spawns: ClassType[] = [];
  attachCount = 0;
  readonly #store: EntityStore;
  readonly #attached = new Map<ComponentType, Set<number>>();
  readonly #detached = new Map<ComponentType, Set<number>>();
  readonly #values = new Map<ComponentColumn, Map<number, Uint8Array>>();
  readonly #despawned = new Set<number>();
  /** The groups, and the components within groups, that these edits are the first to use. */
  readonly #firsts = new Set<string>();
  #work: ColumnWork = { touched: 0, made: 0 };

  constructor(store: EntityStore) {
    this.#store = store;
  }

  /** Whether the entity will carry the component, if these edits decide that. */
  presence(entity: number, type: ComponentType): boolean | undefined {
    if (this.#attached.get(type)?.has(entity)) return true;
    return this.#detached.get(type)?.has(entity) ? false : undefined;
  }

  takeWork(): ColumnWork {
    const work = this.#work;
    this.#work = { touched: 0, made: 0 };
    return work;
  }

  spawn(owner: Mod, classType: ClassType): void {
    this.spawns.push(classType);
    const isFirst = !this.#store.findGroup(owner, classType) && this.#claimFirst(classType.id);
    this.#addWork(columnsOf(classType.components.keys()), isFirst);
  }

  attach(entity: number, { owner, classType }: Holding, type: ComponentType): void {
    const hasRows = this.#store.findGroup(owner, classType)?.components.has(type);
    const isFirst = !hasRows && this.#claimFirst(`${owner.id} ${classType.id} ${type.name}`);
    this.#addWork(columnsOf([type]), isFirst);
    entryOf(this.#attached, type, Set<number>).add(entity);
    this.attachCount++;
  }

  detach(entity: number, type: ComponentType): void {
    this.#addWork(columnsOf([type]), false);
    if (this.#attached.get(type)?.delete(entity)) this.attachCount--;
    entryOf(this.#detached, type, Set<number>).add(entity);
    for (const column of type.columns) this.#values.get(column)?.delete(entity);
  }

  set(entity: number, column: ComponentColumn, value: Uint8Array): void {
    entryOf(this.#values, column, Map<number, Uint8Array>).set(entity, value);
  }

  value(entity: number, column: ComponentColumn): Uint8Array | undefined {
    return this.#values.get(column)?.get(entity);
  }

  despawn(entity: number, classType: ClassType): void {
    this.#addWork(columnsOf(classType.components.keys()), false);
    this.#despawned.add(entity);
  }

  /** Forgets everything but the changes to one entity's components. */
  keepComponentsOf(kept: number): void {
    this.spawns.length = 0;
    this.#despawned.clear();
    for (const edits of [this.#attached, this.#detached, this.#values]) {
      for (const entities of edits.values()) {
        for (const entity of entities.keys()) if (entity !== kept) entities.delete(entity);
      }
    }
  }

  apply(mod: Mod): void {
    const store = this.#store;
    for (const classType of this.spawns) store.create(mod, classType);
    // Detaching first makes "remove, then add" a reset to the defaults.
    for (const [type, entities] of this.#detached) store.detach(type, entities);
    for (const [type, entities] of this.#attached) store.attach(type, entities, mod);
    for (const [column, values] of this.#values) {
      for (const [entity, value] of values) store.setValue(entity, column, value);
    }
    if (this.#despawned.size > 0) store.destroy(this.#despawned);
  }

  clear(): void {
    this.spawns.length = 0;
    this.attachCount = 0;
    this.#attached.clear();
    this.#detached.clear();
    this.#values.clear();
    this.#despawned.clear();
    this.#firsts.clear();
    this.takeWork();
  }

  #claimFirst(key: string): boolean {
    if (this.#firsts.has(key)) return false;
    this.#firsts.add(key);
    return true;
  }

  #addWork(columns: number, isFirst: boolean): void {
    this.#work.touched += columns;
    if (isFirst) this.#work.made += columns;
  }
}
