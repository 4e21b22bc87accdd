import type { Mod } from "../../mod/mod.ts";
import { jointsOf } from "../joints/link.ts";
import type { Physics } from "../physics.ts";
import type { Assembly, Presence } from "./assembly.ts";
import { Crowd, MAX_OVERLAPS_ON_ARRIVAL } from "./crowding.ts";

/** For each mod, in a tick. A teleport is an arrival too. */
const COLLIDERS_ARRIVING = 512;
const COLLIDERS_RETRIED = 16;

/** Puts assemblies into the engine when there is room for them, and takes them out. */
export class Gateway {
  readonly #physics: Physics;
  readonly #crowd = new Crowd();
  /** Waiting, and not yet tried. */
  readonly fresh = new Set<Assembly>();
  /** Each mod's others that are waiting, in the order of their turns. */
  readonly queues = new Map<Mod, Set<Assembly>>();
  /** Mods whose bodies made the physics too slow, and are kept out of it. */
  readonly barred = new Set<Mod>();
  readonly #arrived = new Map<Mod, number>();

  constructor(physics: Physics) {
    this.#physics = physics;
  }

  /** One that is `waiting` is tried at the next step. */
  withdraw(assembly: Assembly, presence: Exclude<Presence, "present">): void {
    const { state, scene } = this.#physics;
    for (const part of assembly.parts) scene.remove(part);
    assembly.presence = presence;
    if (presence !== "waiting") this.#halt(assembly);
    state.entities.markChanged(assembly.entity);
    const queue = this.queues.get(assembly.owner);
    if (presence === "waiting") {
      if (!queue?.has(assembly)) this.fresh.add(assembly);
      return;
    }
    this.fresh.delete(assembly);
    if (queue?.delete(assembly) && queue.size === 0) this.queues.delete(assembly.owner);
  }

  bar(id: string): void {
    const { state, assemblies, notify } = this.#physics;
    const mod = state.mods.named(id);
    this.barred.add(mod);
    for (const assembly of assemblies.byEntity.values()) {
      if (assembly.owner === mod && assembly.presence !== "stowed") this.withdraw(assembly, "lost");
    }
    notify(
      id,
      "its bodies made the physics too slow, so they are no longer solid. Use fewer, or simpler colliders.",
    );
  }

  /** To the back of its owner's queue. */
  enqueue(assembly: Assembly): void {
    const queue = this.queues.get(assembly.owner) ?? new Set<Assembly>();
    this.queues.set(assembly.owner, queue);
    this.fresh.delete(assembly);
    queue.delete(assembly);
    queue.add(assembly);
  }

  /** The engine must step before this is called again. Placements are not limited by the tick. */
  open(isPlacing: boolean): void {
    if (this.fresh.size === 0 && this.queues.size === 0) return;
    for (const mod of this.#physics.state.mods.items) this.#retry(mod);
    for (const assembly of [...this.fresh].sort((a, b) => a.entity - b.entity)) {
      const mayTry = isPlacing || this.#hasAllowance(assembly.owner);
      if (this.barred.has(assembly.owner)) this.withdraw(assembly, "lost");
      else if (!mayTry || !this.#enter(assembly)) this.enqueue(assembly);
    }
    this.fresh.clear();
    this.#arrived.clear();
    this.#crowd.clear();
  }

  #halt(assembly: Assembly): void {
    const { pushes, columns } = this.#physics;
    for (const part of assembly.parts) {
      part.stop();
      pushes.waiting.delete(part);
    }
    columns.publishVelocity(assembly);
  }

  #hasAllowance(mod: Mod): boolean {
    return (this.#arrived.get(mod) ?? 0) < COLLIDERS_ARRIVING;
  }

  #retry(mod: Mod): void {
    const queue = this.queues.get(mod);
    if (!queue) return;
    let refused = 0;
    for (let turns = queue.size; turns > 0 && refused < COLLIDERS_RETRIED; turns--) {
      if (!this.#hasAllowance(mod)) break;
      const [assembly] = queue;
      queue.delete(assembly);
      if (this.#enter(assembly)) continue;
      queue.add(assembly);
      refused += assembly.parts.length;
    }
    if (queue.size === 0) this.queues.delete(mod);
  }

  #enter(assembly: Assembly): boolean {
    const { state, scene, welds } = this.#physics;
    const { owner, blueprint } = assembly;
    this.#arrived.set(owner, (this.#arrived.get(owner) ?? 0) + blueprint.colliderCount);
    if (!this.#crowd.admits(scene, assembly)) {
      this.#physics.notify(
        owner.id,
        `a ${blueprint.classId} overlaps more than ${MAX_OVERLAPS_ON_ARRIVAL} of this mod's ` +
          "other parts, so it is not solid until there is room. Spread them out.",
      );
      return false;
    }
    assembly.presence = "present";
    for (const part of assembly.solids) if (!part.isPassable || part.isLoose) scene.add(part);
    for (const joint of jointsOf(assembly)) scene.link(joint);
    welds.attachTo(assembly);
    state.entities.markChanged(assembly.entity);
    return true;
  }
}
