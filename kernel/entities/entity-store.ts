import type { Mod } from "../mod/mod.ts";
import type { ClassType, ColumnType, ComponentType } from "../vocabulary/types.ts";
import { Group } from "./group.ts";
import { GroupList } from "./group-list.ts";
import { Rows } from "./rows.ts";

export const NO_ENTITY = 0;
export const WORLD_ENTITY = 1;
export const MAX_ENTITY = 0xffff_ffff;
/** The state hash caches a digest for each run of this many ids. */
export const ENTITIES_PER_BLOCK = 64;

interface Block {
  population: number;
  /** Cached by the state hash; cleared by any change. */
  digest?: Uint8Array;
}

/** Something that keeps data of its own about entities. */
export interface EntityWatcher {
  /** After `beforeDestroy`, while the entity still exists. */
  onDestroy(entity: number): void;
  onSetValue?(entity: number, type: ComponentType): void;
}

function blockOf(entity: number): number {
  return Math.floor(entity / ENTITIES_PER_BLOCK);
}

function keyOf(owner: Mod, classType: ClassType): string {
  return `${owner.id} ${classType.id}`;
}

/**
 * Every entity and its components. It checks no authority: callers have done that. Groups and rows
 * go when they empty, so its size and speed follow what exists, not what has ever existed.
 */
export class EntityStore {
  /** Ids are never reused. */
  nextId = WORLD_ENTITY;
  /** Changes when a group, or a group's rows of some component, come or go. */
  shapeVersion = 0;
  /** Changes when an entity is added or removed. */
  populationVersion = 0;
  /** The stable names of placed entities. An entity without one was spawned by its owner's code. */
  readonly instanceIds = new Map<number, string>();
  /** The blocks of ids that hold an entity. See also `Group.rewritten`. */
  readonly blocks = new Map<number, Block>();
  /** Told of each entity that is about to be removed. */
  beforeDestroy: ((entity: number) => void) | undefined;
  /** While there is a tick checksum: the entities changed since it was taken, with repeats. */
  changed: number[] | undefined;
  readonly watchers: EntityWatcher[] = [];
  readonly #groupOf = new Map<number, Group>();
  readonly #groupsByKey = new Map<string, Group>();
  readonly #groups = new GroupList();
  readonly #groupsWith = new Map<ComponentType, GroupList>();

  /** The world entity included. */
  get count(): number {
    return this.#groupOf.size;
  }

  /** By owner, then class. */
  get groups(): readonly Group[] {
    return this.#groups.items;
  }

  /** Those in which some entity carries the component, in the same order. */
  groupsWith(type: ComponentType): readonly Group[] {
    return this.#listFor(type).items;
  }

  findGroup(owner: Mod, classType: ClassType): Group | undefined {
    return this.#groupsByKey.get(keyOf(owner, classType));
  }

  /** Undefined when the entity does not exist. */
  groupOf(entity: number): Group | undefined {
    return this.#groupOf.get(entity);
  }

  group(owner: Mod, classType: ClassType): Group {
    let group = this.findGroup(owner, classType);
    if (!group) {
      group = new Group(owner, classType);
      this.#groupsByKey.set(keyOf(owner, classType), group);
      this.#groups.add(group);
      for (const type of group.components.keys()) this.#listFor(type).add(group);
      this.shapeVersion++;
    }
    return group;
  }

  rows(group: Group, type: ComponentType): Rows {
    let rows = group.components.get(type);
    if (!rows) {
      rows = new Rows(type);
      group.components.set(type, rows);
      this.#listFor(type).add(group);
      this.shapeVersion++;
    }
    return rows;
  }

  create(owner: Mod, classType: ClassType, instanceId?: string): number {
    const entity = this.nextId++;
    const group = this.group(owner, classType);
    group.members.insert([entity]);
    for (const [type, record] of classType.components) {
      this.rows(group, type).insert([entity], record);
    }
    this.enrol(entity, group, instanceId);
    return entity;
  }

  /** Records an entity whose rows are already in `group`. */
  enrol(entity: number, group: Group, instanceId: string | undefined): void {
    this.#groupOf.set(entity, group);
    if (instanceId === undefined) group.owner.liveSpawns++;
    else this.instanceIds.set(entity, instanceId);
    this.#changePopulation(entity, 1);
    this.changed?.push(entity);
    group.version++;
    this.populationVersion++;
  }

  /** Entities that no longer exist are ignored, here and below. */
  destroy(entities: Iterable<number>): void {
    for (const [group, doomed] of this.#byGroup(entities)) {
      for (const entity of doomed) this.beforeDestroy?.(entity);
      for (const watcher of this.watchers) for (const entity of doomed) watcher.onDestroy(entity);
      group.members.remove(doomed);
      const doomedSet = new Set(doomed);
      for (const type of group.components.keys()) this.#removeRows(group, type, doomedSet);
      for (const entity of doomed) {
        this.#groupOf.delete(entity);
        this.#changePopulation(entity, -1);
        if (!this.instanceIds.delete(entity)) group.owner.liveSpawns--;
      }
      this.populationVersion++;
      if (group.members.count > 0) continue;
      this.#groupsByKey.delete(keyOf(group.owner, group.classType));
      this.#groups.remove(group);
      this.shapeVersion++;
    }
  }

  /** Adds a component, with its defaults, to entities that lack it. */
  attach(type: ComponentType, entities: Iterable<number>, payer: Mod): void {
    for (const [group, carriers] of this.#byGroup(entities)) {
      const rows = this.rows(group, type);
      rows.insert(carriers, type.defaults);
      for (const entity of carriers) rows.addedBy.set(entity, payer);
      payer.attachments += carriers.length;
    }
  }

  /** Removes a component that the entities' classes lack. */
  detach(type: ComponentType, entities: Iterable<number>): void {
    for (const [group, carriers] of this.#byGroup(entities)) {
      this.#removeRows(group, type, new Set(carriers));
    }
  }

  has(entity: number, type: ComponentType): boolean {
    return (this.#rowsOf(entity, type)?.rowOf(entity) ?? -1) >= 0;
  }

  /** A view that is valid until the next change, or undefined if the entity lacks the component. */
  value(entity: number, column: ColumnType<ComponentType>): Uint8Array | undefined {
    const rows = this.#rowsOf(entity, column.parent);
    const row = rows?.rowOf(entity) ?? -1;
    return row < 0 ? undefined : rows?.columns[column.index].valueAt(row);
  }

  /** Does nothing if the entity lacks the component. */
  setValue(entity: number, column: ColumnType<ComponentType>, bytes: Uint8Array): void {
    this.value(entity, column)?.set(bytes);
    this.noteSet(entity, column.parent);
  }

  /** For whoever has changed one entity's values in place. */
  noteSet(entity: number, type: ComponentType): void {
    this.markChanged(entity);
    for (const watcher of this.watchers) watcher.onSetValue?.(entity, type);
  }

  record(entity: number, type: ComponentType): Uint8Array | undefined {
    const rows = this.#rowsOf(entity, type);
    const row = rows?.rowOf(entity) ?? -1;
    return row < 0 ? undefined : rows?.readRecord(row);
  }

  markChanged(entity: number): void {
    const block = this.blocks.get(blockOf(entity));
    if (block) block.digest = undefined;
    this.changed?.push(entity);
  }

  #rowsOf(entity: number, type: ComponentType): Rows | undefined {
    return this.#groupOf.get(entity)?.components.get(type);
  }

  #listFor(type: ComponentType): GroupList {
    if (!this.#groupsWith.has(type)) this.#groupsWith.set(type, new GroupList());
    return this.#groupsWith.get(type) as GroupList;
  }

  #removeRows(group: Group, type: ComponentType, entities: ReadonlySet<number>): void {
    const rows = group.components.get(type);
    const carriers = rows?.held(entities) ?? [];
    if (!rows || carriers.length === 0) return;
    rows.remove(carriers);
    for (const entity of carriers) {
      const payer = rows.addedBy.get(entity);
      if (payer) payer.attachments--;
      rows.addedBy.delete(entity);
    }
    if (rows.count > 0) return;
    group.components.delete(type);
    this.#listFor(type).remove(group);
    this.shapeVersion++;
  }

  /** Sorts entities whose rows are about to change into their groups, and notes the change. */
  #byGroup(entities: Iterable<number>): Map<Group, number[]> {
    const grouped = new Map<Group, number[]>();
    for (const entity of [...new Set(entities)].sort((a, b) => a - b)) {
      const group = this.#groupOf.get(entity);
      if (!group) continue;
      if (!grouped.has(group)) grouped.set(group, []);
      grouped.get(group)?.push(entity);
      group.version++;
      this.markChanged(entity);
    }
    return grouped;
  }

  #changePopulation(entity: number, change: number): void {
    const population = (this.blocks.get(blockOf(entity))?.population ?? 0) + change;
    if (population === 0) this.blocks.delete(blockOf(entity));
    else this.blocks.set(blockOf(entity), { population });
  }
}
