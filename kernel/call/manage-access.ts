import { NO_ENTITY } from "../entities/entity-store.ts";
import { memberOf } from "../gamemodes/game.ts";
import { denied, invalid } from "../mod/fault.ts";
import { face } from "../players/arrival.ts";
import { dropTool, isTool, pickUp } from "../players/hand.ts";
import { revive } from "../players/health.ts";
import type { Arrival } from "../players/inputs.ts";
import { isInWorld } from "../players/joining.ts";
import type { Player } from "../players/player.ts";
import type { EntityAccess } from "./entity-access.ts";
import { Deferred, requireLasting, type Scope } from "./scope.ts";

/** Faults unless a player could be put there. */
export function requirePlace({ state }: Scope, place: Required<Arrival>): void {
  const { position, yawRad } = place;
  if (isInWorld(place) && position[1] >= state.players.respawnBelowM) return;
  throw invalid(`a player cannot stand at (${position.join(", ")}) with a yaw of ${yawRad}.`);
}

/**
 * What `player.manage` does to players. One who has left, or who is not playing the calling
 * gamemode, is passed over: a mod cannot know when that will be.
 */
export class ManageAccess extends Deferred {
  readonly #entities: EntityAccess;

  constructor(scope: Scope, entities: EntityAccess) {
    super(scope);
    this.#entities = entities;
  }

  respawn(entity: number): void {
    this.#manage(entity, (player) => {
      revive(player, this.scope.state.tick);
      player.arriving = "spawn";
    });
  }

  teleport(entity: number, place: Required<Arrival>): void {
    requirePlace(this.scope, place);
    this.#manage(entity, (player) => {
      player.position = place.position;
      player.arriving = "here";
      face(player, place.yawRad);
    });
  }

  /** `NO_ENTITY` empties their hand. A tool that has gone is passed over. */
  equip(entity: number, tool: number): void {
    const { state } = this.scope;
    this.#requireOwnTool(tool);
    this.#manage(entity, (player) => {
      if (tool === NO_ENTITY) dropTool(state, player);
      const holder = state.players.holderOf(tool);
      if (!isTool(state, tool) || holder === player) return;
      if (holder) dropTool(state, holder);
      pickUp(state, player, tool);
    });
  }

  #requireOwnTool(tool: number): void {
    const { mod, state } = this.scope;
    const holding = this.#entities.holdingOf(tool);
    if (!holding) return;
    const { owner, classType } = holding;
    if (owner !== mod) {
      throw denied(`it may not hand out entity ${tool}, which belongs to ${owner.id}.`);
    }
    const marked = state.vocabulary.components.named("tool");
    if (classType.components.has(marked) || state.entities.has(tool, marked)) return;
    throw invalid(`no one can hold a ${classType.id}. Add "tool": {} to its components.`);
  }

  #manage(entity: number, change: (player: Player) => void): void {
    const { state, system, mod } = this.scope;
    requireLasting(system, "manage players");
    const player = state.players.of(entity);
    if (!player || (mod.isGamemode && !memberOf(state, entity)?.isPlaying)) return;
    this.defer(() => change(player));
  }
}
