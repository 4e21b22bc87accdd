import type { EntityStore } from "../entities/entity-store.ts";
import type { Connection } from "../formats/documents.ts";
import { ticksToWait } from "../schedule/ticks.ts";
import type { Pose } from "../space/pose.ts";
import { Family } from "./family.ts";
import { NameIndex } from "./name-index.ts";
import type { IoValue } from "./values.ts";

export interface Wire {
  output: string;
  target: string;
  input: string;
  /** Null passes on the output's own value. */
  param: IoValue;
  delayTicks: number;
  /** -1 for no limit. */
  timesLeft: number;
  /** It came from `AddOutput`, and counts against the mod's limit of those. */
  added: boolean;
  /** For one that a session put on something it leases: the scope that it reaches, and that pays. */
  scope?: string;
}

/** What a logic entity remembers. Each kind uses some of it. */
export interface LogicState {
  enabled?: boolean;
  value?: number | boolean;
  /** A timer's next firing. */
  dueTick?: number;
  /** The outputs that a shuffle has yet to fire. */
  bag?: string[];
}

/** What an entity has beyond its components: its name, keyvalues, wires and parent. Plain data. */
export interface Instance {
  readonly entity: number;
  /** Its wires reach only entities of the same scope. */
  readonly scope: string;
  name?: string;
  variant?: string;
  kv?: Record<string, unknown>;
  wires: Wire[];
  /** An instance id. */
  parent?: string;
  hanging?: { local: Pose; parentPose: Pose };
  logic?: LogicState;
}

/** Fixes the order of the keys, which the state hash sees, whatever order they are set in. */
const UNSET: Record<keyof Instance, undefined> = {
  entity: undefined,
  scope: undefined,
  wires: undefined,
  name: undefined,
  variant: undefined,
  kv: undefined,
  parent: undefined,
  hanging: undefined,
  logic: undefined,
};

/** `layer` is a layer's name or its holder's. A mod's spawns share the scope of its overlays. */
export function scopeOf(mod: string, layer = "overlay"): string {
  return `${mod} ${layer}`;
}

export function modOfScope(scope: string): string {
  return scope.slice(0, scope.indexOf(" "));
}

/** Undefined unless the scope is that of a held layer, whose name has a space in it. */
export function holderOf(scope: string): string | undefined {
  const layer = scope.slice(scope.indexOf(" ") + 1);
  return layer.includes(" ") ? layer : undefined;
}

export function wireOf({ output, target, input, param, delay = 0, times = -1 }: Connection): Wire {
  const value = (param ?? null) as IoValue;
  const delayTicks = ticksToWait(delay);
  return { output, target, input, param: value, delayTicks, timesLeft: times, added: false };
}

/** Every instance, by entity, id, name and parent. A spawn has one only once it needs it. */
export class Instances {
  readonly family: Family = new Family(this);
  readonly #entities: EntityStore;
  readonly #byEntity = new Map<number, Instance>();
  readonly #byId = new Map<string, Instance>();
  readonly #names = new Map<string, NameIndex>();
  readonly #addedWires = new Map<string, number>();

  constructor(entities: EntityStore) {
    this.#entities = entities;
  }

  get all(): Instance[] {
    return [...this.#byEntity.values()];
  }

  of(entity: number): Instance | undefined {
    return this.#byEntity.get(entity);
  }

  withId(iid: string): Instance | undefined {
    return this.#byId.get(iid);
  }

  /** The entity's instance id or, for a spawn, `#` and its number. */
  labelOf(entity: number): string {
    return this.#entities.instanceIds.get(entity) ?? `#${entity}`;
  }

  namesIn(scope: string): NameIndex {
    if (!this.#names.has(scope)) this.#names.set(scope, new NameIndex());
    return this.#names.get(scope) as NameIndex;
  }

  /** For scopes that have emptied, and will not be used again. */
  forgetScopes(isOver: (one: { scope: string }) => boolean): void {
    for (const scope of this.#names.keys()) if (isOver({ scope })) this.#names.delete(scope);
  }

  addedWiresIn(scope: string): number {
    return this.#addedWires.get(scope) ?? 0;
  }

  add(fields: Instance): Instance {
    const instance = { ...UNSET, ...fields };
    const iid = this.#entities.instanceIds.get(instance.entity);
    this.#byEntity.set(instance.entity, instance);
    if (iid !== undefined) this.#byId.set(iid, instance);
    this.#index(instance, true);
    this.family.index(instance, true);
    return instance;
  }

  /** Call this while the entity still exists. */
  forget(instance: Instance): void {
    this.#index(instance, false);
    this.family.index(instance, false);
    this.#byEntity.delete(instance.entity);
    this.#byId.delete(this.labelOf(instance.entity));
  }

  update(instance: Instance, fields: Partial<Instance>): void {
    const isRehung = "parent" in fields && fields.parent !== instance.parent;
    this.#index(instance, false);
    if (isRehung) this.family.index(instance, false);
    Object.assign(instance, fields);
    if (isRehung) this.family.index(instance, true);
    this.#index(instance, true);
  }

  setWires(instance: Instance, wires: Wire[]): void {
    this.#countWires(instance, -1);
    instance.wires = wires;
    this.#countWires(instance, 1);
    this.changed(instance);
  }

  /** Tells the state hash. */
  changed({ entity }: Instance): void {
    this.#entities.markChanged(entity);
  }

  #index(instance: Instance, isPresent: boolean): void {
    const { entity, scope, name } = instance;
    const action = isPresent ? "add" : "delete";
    if (name !== undefined) this.namesIn(scope)[action]({ name, entity });
    this.#countWires(instance, isPresent ? 1 : -1);
    this.changed(instance);
  }

  #countWires(instance: Instance, sign: number): void {
    for (const { added, scope = instance.scope } of instance.wires) {
      if (!added) continue;
      const count = this.addedWiresIn(scope) + sign;
      if (count === 0) this.#addedWires.delete(scope);
      else this.#addedWires.set(scope, count);
    }
  }
}
