import { MAX_ENTITY, WORLD_ENTITY } from "../entities/entity-store.ts";
import { withCommas } from "../formats/figures.ts";
import { CORE_MOD, namespaceOf } from "../formats/names.ts";
import { denied, invalid, overLimit } from "../mod/fault.ts";
import { addToLayer } from "../overlays/held-layer.ts";
import { holderFor } from "../sessions/session.ts";
import {
  type ClassType,
  type ColumnType,
  type ComponentType,
  labelOf,
  sliceOf,
} from "../vocabulary/types.ts";
import { type Holding, mayAttach, mayWrite, mayWriteLeased, writeDenial } from "./authority.ts";
import { checkedCopy } from "./bounds.ts";
import { type ColumnWork, EntityEdits } from "./entity-edits.ts";
import { type Pending, requireDeclared, requireLasting, type Scope } from "./scope.ts";

type ComponentColumn = ColumnType<ComponentType>;

/**
 * One entity at a time. An entity that has gone reads as defaults and ignores changes: its owner
 * can remove it at any moment, and that must not make another mod fault.
 */
export class EntityAccess implements Pending {
  readonly #scope: Scope;
  readonly #edits: EntityEdits;

  constructor(scope: Scope) {
    this.#scope = scope;
    this.#edits = new EntityEdits(scope.state.entities);
  }

  get spawnCount(): number {
    return this.#edits.spawns.length;
  }

  get spawnsLeft(): number {
    const { mod, nextEntity } = this.#scope;
    const used = Math.max(mod.liveSpawns, mod.spawnsThisTick) + this.spawnCount;
    const credit = mod.spawnCredit - this.spawnCount;
    return Math.max(0, Math.min(mod.limits.spawnMax - used, credit, MAX_ENTITY - nextEntity));
  }

  /** What committing the edits since it was last asked will cost, so that the caller can bill it. */
  takeWork(): ColumnWork {
    return this.#edits.takeWork();
  }

  /** Undefined when the entity does not exist. One spawned by this call does. */
  holdingOf(entity: number): Holding | undefined {
    const { state, mod, nextEntity } = this.#scope;
    if (entity >= nextEntity) throw invalid(`there has never been an entity ${entity}.`);
    if (entity < state.entities.nextId) return state.entities.groupOf(entity);
    return { owner: mod, classType: this.#edits.spawns[entity - state.entities.nextId] };
  }

  has(entity: number, type: ComponentType): boolean {
    requireDeclared(this.#scope.system, "reads", type);
    return this.#carries(entity, type);
  }

  get(entity: number, column: ComponentColumn): Uint8Array {
    requireDeclared(this.#scope.system, "reads", column.parent);
    return this.peek(entity, column);
  }

  /** `get` for the kernel's own checks. What this call spawned has only the values it was given. */
  peek(entity: number, column: ComponentColumn): Uint8Array {
    const { entities } = this.#scope.state;
    const initial = this.holdingOf(entity)?.classType.components.get(column.parent);
    const value =
      entity < entities.nextId ? entities.value(entity, column) : this.#edits.value(entity, column);
    return value ?? sliceOf(initial ?? column.parent.defaults, column);
  }

  set(entity: number, column: ComponentColumn, bytes: Uint8Array): void {
    const type = column.parent;
    const holding = this.#changing(entity, type);
    if (!holding) return;
    const scope = this.#scope;
    const { mod } = scope;
    if (!mayWrite(scope, holding, type) && !mayWriteLeased(scope, entity, type)) {
      throw writeDenial(scope, holding, type, entity);
    }
    if (this.#willCarry(entity, type)) {
      this.#setChecked(entity, column, bytes);
      return;
    }
    // The entity's owner and the component's author can each remove it, like the entity itself.
    const author = namespaceOf(type.name);
    const isShared = holding.owner !== mod || (author !== mod.id && author !== CORE_MOD);
    const othersCouldRemove = entity !== WORLD_ENTITY && entity < this.#scope.state.entities.nextId;
    if (isShared && othersCouldRemove) return;
    throw invalid(`entity ${entity} has no "${type.name}" to change. Add the component first.`);
  }

  add(entity: number, type: ComponentType): void {
    const holding = this.#attaching(entity, type);
    if (!holding || this.#willCarry(entity, type)) return;
    const { mod } = this.#scope;
    if (mod.attachments + this.#edits.attachCount >= mod.limits.attachments) {
      throw overLimit(
        `it has added its limit of ${withCommas(mod.limits.attachments)} components.`,
      );
    }
    this.#edits.attach(entity, holding, type);
  }

  remove(entity: number, type: ComponentType): void {
    const holding = this.#attaching(entity, type);
    if (holding?.classType.components.has(type)) {
      throw invalid(`"${type.name}" is part of class ${holding.classType.id}, so it must stay.`);
    }
    if (holding && this.#willCarry(entity, type)) this.#edits.detach(entity, type);
  }

  spawn(classType: ClassType, position: Uint8Array, rotation: Uint8Array): number {
    const { mod, system, state, nextEntity: entity } = this.#scope;
    requireLasting(system, "spawn");
    const author = namespaceOf(classType.id);
    if (author !== mod.id && author !== CORE_MOD && !mod.dependencies.has(author)) {
      throw denied(`it may not spawn ${classType.id}. Add "${author}" to depends in mod.json.`);
    }
    if (mod.spawnCredit <= this.spawnCount && mod.limits.spawnMax > 0) {
      throw overLimit(
        "it has spawned too fast for too long. Reuse entities, or check how many are left.",
      );
    }
    if (this.spawnsLeft === 0) {
      throw overLimit(
        `it has reached its limit of ${withCommas(mod.limits.spawnMax)} spawns. Despawn some first, or raise wasm.spawnMax in mod.json.`,
      );
    }
    this.#scope.enlist(this);
    this.#edits.spawn(mod, classType);
    this.#setChecked(entity, state.vocabulary.position, position);
    this.#setChecked(entity, state.vocabulary.rotation, rotation);
    return entity;
  }

  despawn(entity: number): void {
    requireLasting(this.#scope.system, "despawn");
    const holding = this.holdingOf(entity);
    if (!holding) return;
    if (holding.owner !== this.#scope.mod) {
      throw denied(`it may not despawn entity ${entity}, which belongs to ${holding.owner.id}.`);
    }
    this.#scope.enlist(this);
    this.#edits.despawn(entity, holding.classType);
  }

  commit(): void {
    const { mod, state, session, nextEntity } = this.#scope;
    if (state.predicted !== undefined) this.#edits.keepComponentsOf(state.predicted);
    const firstSpawn = state.entities.nextId;
    mod.spawnCredit -= this.spawnCount;
    mod.spawnsThisTick += this.spawnCount;
    this.#edits.apply(mod);
    if (!session) return;
    const holder = holderFor(session.ticket);
    for (let entity = firstSpawn; entity < nextEntity; entity++) addToLayer(state, holder, entity);
  }

  reset(): void {
    this.#edits.clear();
  }

  #changing(entity: number, type: ComponentType): Holding | undefined {
    const { system } = this.#scope;
    requireDeclared(system, "writes", type);
    if (!type.document.cosmetic) requireLasting(system, `change "${type.name}"`);
    this.#scope.enlist(this);
    return this.holdingOf(entity);
  }

  #attaching(entity: number, type: ComponentType): Holding | undefined {
    const scope = this.#scope;
    const holding = this.#changing(entity, type);
    if (holding && !mayAttach(scope, holding, type))
      throw writeDenial(scope, holding, type, entity);
    return holding;
  }

  #carries(entity: number, type: ComponentType): boolean {
    const inClass = this.holdingOf(entity)?.classType.components.has(type) ?? false;
    return inClass || this.#scope.state.entities.has(entity, type);
  }

  #willCarry(entity: number, type: ComponentType): boolean {
    return this.#edits.presence(entity, type) ?? this.#carries(entity, type);
  }

  #setChecked(entity: number, column: ComponentColumn, bytes: Uint8Array): void {
    const label = `${labelOf(column)} of entity ${entity}`;
    const value = checkedCopy(label, column.layout, bytes, this.#scope.nextEntity);
    this.#edits.set(entity, column, value);
  }
}
