// The tick of a guest's kernel: the same steps as a server's, for one player and the vehicle that
// they drive.
import { NO_ENTITY } from "../entities/entity-store.ts";
import { fundCarriers } from "../entities/funding.ts";
import type { Mod } from "../mod/mod.ts";
import { cleanStanding } from "../mod/standing.ts";
import type { Player } from "../players/player.ts";
import { followSeat } from "../players/seats.ts";
import { markPlace } from "../players/step-players.ts";
import { walk } from "../players/walk.ts";
import { Supervisor, type SupervisorListener } from "../schedule/supervisor.ts";
import type { System } from "../schedule/system.ts";
import type { WorldState } from "../state/world-state.ts";
import { worksOn } from "./systems.ts";

/** Advances a state in which `predicted` is set. It delivers no events and no entity I/O. */
export class Foresight {
  /** Those whose `post` systems have run for the vehicle. */
  readonly showing = new Set<Mod>();
  readonly #state: WorldState;
  readonly #supervisor: Supervisor;
  /** Those whose deterministic systems have. */
  readonly #moving = new Set<Mod>();
  #fundedPopulation = -1;

  constructor(state: WorldState, listener: SupervisorListener) {
    this.#state = state;
    this.#supervisor = new Supervisor(state, listener);
    state.predicted = NO_ENTITY;
  }

  /**
   * Every mod starts again from a fresh instance and no faults, so none keeps what it made of
   * another body.
   */
  takeUp(entity: number): void {
    const state = this.#state;
    state.predicted = entity;
    for (const mod of state.mods.items) {
      mod.program?.discard();
      mod.standing = cleanStanding();
    }
    for (const system of state.systems) {
      state.stage.release(system);
      if (system.isWarmUp) for (const query of system.queries) query.only = entity;
    }
    this.#moving.clear();
    this.showing.clear();
  }

  /** Up to the `post` systems. */
  move(player: Player): void {
    const state = this.#state;
    if (player.seat) this.#runDeterministic();
    state.physics.step();
    if (player.seat) followSeat(state, player);
    else walk(state, player);
    markPlace(state, player);
    state.raised.length = 0;
  }

  /** The `post` systems of the mods that move it. One that has yet to run does not wait its turn. */
  show(): void {
    const state = this.#state;
    const entity = state.predicted as number;
    const isNew = this.showing.size < this.#moving.size;
    for (const system of state.systems) {
      if (!system.cosmetic || !this.#moving.has(system.mod)) continue;
      if (!worksOn(state, system, entity)) state.stage.release(system);
      else if (isNew || state.tick % system.every === 0) this.#run(system, entity);
    }
    for (const mod of this.#moving) this.showing.add(mod);
  }

  #runDeterministic(): void {
    const state = this.#state;
    const { entities, mods, systems, tick } = state;
    const entity = state.predicted as number;
    if (this.#fundedPopulation !== entities.populationVersion) fundCarriers(entities, mods.items);
    this.#fundedPopulation = entities.populationVersion;
    this.#supervisor.beginTick();
    for (const mod of mods.items) mod.beginTick();
    for (const system of systems) {
      if (!system.isDeterministic || !worksOn(state, system, entity)) continue;
      this.#moving.add(system.mod);
      if (tick % system.every === 0) this.#run(system, entity);
    }
  }

  /**
   * A query that does not give the vehicle gives what is around it, to be read. Showing those is
   * the server's job.
   */
  #run(system: System, entity: number): void {
    if (system.mod.exhausted) return;
    for (const query of system.queries) {
      const isOwn = system.cosmetic || query.matches(this.#state.entities, entity);
      query.only = isOwn ? entity : undefined;
    }
    this.#supervisor.run(system);
    system.called = false;
  }
}
