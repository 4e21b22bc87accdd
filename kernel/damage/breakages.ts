import type { Group } from "../entities/group.ts";
import type { Mod } from "../mod/mod.ts";
import { addToLayer, holderOfEntity } from "../overlays/held-layer.ts";
import { playBreak } from "../physics/material-effects.ts";
import { poseOf, setPose } from "../space/entity-pose.ts";
import type { Pose } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";

/** How many times in a row a break may spawn something that breaks and spawns again. */
const MAX_BREAK_CHAIN = 8;
/** For each mod's entities. The rest wait their turn. */
const MAX_BREAKS_PER_TICK = 16;

/** Pairs whose first number is an entity. */
export interface BreakagesSnapshot {
  due: [number, number][];
  generations: [number, number][];
}

/** What becomes of a destructible entity whose health has run out. */
export class Breakages {
  readonly #state: WorldState;
  /** Each with its instigator, in the order that they ran out. */
  readonly #due = new Map<number, number>();
  /** For one that a break spawned, how many breaks led to it. */
  readonly #generations = new Map<number, number>();

  constructor(state: WorldState) {
    this.#state = state;
    state.entities.watchers.push({
      onDestroy: (entity) => {
        this.#due.delete(entity);
        this.#generations.delete(entity);
      },
    });
  }

  schedule(entity: number, instigator: number): void {
    const { entities, physics } = this.#state;
    const { classType } = entities.groupOf(entity) as Group;
    if (physics.blueprints.documentOf(classType.id)?.destructible)
      this.#due.set(entity, instigator);
  }

  isDue(entity: number): boolean {
    return this.#due.has(entity);
  }

  settle(): void {
    if (this.#due.size === 0) return;
    const counts = new Map<Mod, number>();
    for (const [entity, instigator] of this.#due) {
      const group = this.#state.entities.groupOf(entity) as Group;
      const count = counts.get(group.owner) ?? 0;
      if (count === MAX_BREAKS_PER_TICK) continue;
      counts.set(group.owner, count + 1);
      this.#due.delete(entity);
      this.#break(entity, group, instigator);
    }
  }

  snapshot(): BreakagesSnapshot {
    return { due: [...this.#due], generations: [...this.#generations] };
  }

  restore({ due, generations }: BreakagesSnapshot): void {
    for (const [entity, instigator] of due) this.#due.set(entity, instigator);
    for (const [entity, generation] of generations) this.#generations.set(entity, generation);
  }

  #break(entity: number, { owner, classType }: Group, instigator: number): void {
    const state = this.#state;
    const { physics, switchboard, entities } = state;
    const {
      mode,
      gibs = [],
      spawnOnBreak,
    } = physics.blueprints.documentOf(classType.id)?.destructible ?? {};
    const pose = poseOf(state, entity) as Pose;
    const part = physics.part(entity);
    const generation = (this.#generations.get(entity) ?? 0) + 1;
    const holder = holderOfEntity(state, entity) ?? state.sessions.leaseholderOf(entity);
    switchboard.fire(entity, "OnBroken", null, { activator: instigator || entity, caller: entity });
    if (part) playBreak(state, part.material, part.centre);
    if (mode === "gibs") {
      state.damageRows.note(entity, "removed");
      entities.destroy([entity]);
      for (const gib of gibs) physics.debris.scatter(gib, pose, part);
    }
    if (spawnOnBreak === undefined) return;
    if (physics.blueprints.documentOf(spawnOnBreak)?.sim === "cosmetic") {
      physics.debris.scatter(spawnOnBreak, pose, part);
      return;
    }
    const spawned = this.#spawn(owner, spawnOnBreak, generation);
    if (spawned === undefined) return;
    if (holder) addToLayer(state, holder, spawned);
    setPose(state, spawned, pose);
    physics.assemblies.admitNew();
    physics.blame(spawned, instigator);
  }

  /** It belongs to the broken thing's owner, and counts as one of that mod's spawns. */
  #spawn(owner: Mod, classId: string, generation: number): number | undefined {
    const { entities, vocabulary, physics } = this.#state;
    // It belongs to an optional dependency that is not loaded.
    const classType = vocabulary.classes.find(classId);
    if (!classType) return undefined;
    let refusal: string | undefined;
    if (generation > MAX_BREAK_CHAIN)
      refusal = `${MAX_BREAK_CHAIN} breaks in a row have spawned already`;
    else if (owner.liveSpawns >= owner.limits.spawnMax)
      refusal = "this mod has reached its limit of spawns";
    if (refusal) {
      physics.notify(owner.id, `a break did not spawn ${classId}, because ${refusal}.`);
      return undefined;
    }
    const entity = entities.create(owner, classType);
    this.#generations.set(entity, generation);
    return entity;
  }
}
