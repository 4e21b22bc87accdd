import { NO_ENTITY } from "../entities/entity-store.ts";
import { signalIn } from "../io/signals.ts";
import { denied } from "../mod/fault.ts";
import { hasDealtWith } from "../players/dealings.ts";
import type { Player } from "../players/player.ts";
import { optsIn } from "./authority.ts";
import type { EntityAccess } from "./entity-access.ts";
import type { Scope } from "./scope.ts";

/** The authority that a call has from players' acts. */
export class PlayerAccess {
  readonly #scope: Scope;
  readonly #entities: EntityAccess;
  /** Those behind the events and signals in the inbox, found once a call. */
  #heard = { serial: -1, players: new Set<number>() };

  constructor(scope: Scope, entities: EntityAccess) {
    this.#scope = scope;
    this.#entities = entities;
  }

  /** Whether the entity exists. Denies one whose occupants are not the mod's business. */
  serves(entity: number): boolean {
    const { mod } = this.#scope;
    const holding = this.#entities.holdingOf(entity);
    if (!holding) return false;
    if (holding.owner === mod || optsIn(holding.classType, mod)) return true;
    throw denied(
      `it has no say over whoever rides or holds entity ${entity}. That belongs to ${holding.owner.id}, and its class has no component of this mod.`,
    );
  }

  controllerOf(entity: number): Player | undefined {
    return this.serves(entity) ? this.#scope.state.players.controllerOf(entity) : undefined;
  }

  /**
   * The entity, if it is a player whom the mod has cause to name, and otherwise `NO_ENTITY`. It is
   * no fault: the mod cannot know when a player will leave, or when its cause will lapse.
   */
  vouchedFor(entity: number): number {
    const { state, mod } = this.#scope;
    const player = state.players.of(entity);
    if (!player) return NO_ENTITY;
    return hasDealtWith(player, mod, state.tick) || this.#hasHeardOf(entity) ? entity : NO_ENTITY;
  }

  #hasHeardOf(player: number): boolean {
    const { state, system, serial } = this.#scope;
    if (this.#heard.serial !== serial) {
      const causes = system.inbox.all().map((event) => {
        const isSignal = event.type === state.switchboard.signalType;
        return isSignal ? signalIn(event).activator : (event.instigator ?? NO_ENTITY);
      });
      this.#heard = { serial, players: new Set(causes) };
    }
    return this.#heard.players.has(player);
  }
}
