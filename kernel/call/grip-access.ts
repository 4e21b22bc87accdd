import { NO_ENTITY } from "../entities/entity-store.ts";
import { invalid } from "../mod/fault.ts";
import { findGraspable, GRIP_TICKS, MAX_REACH_M, steerGrip } from "../players/grips.ts";
import type { PartOf, Player } from "../players/player.ts";
import type { Vec3 } from "../space/pose.ts";
import type { PlayerAccess } from "./player-access.ts";
import { type Pending, requireLasting, type Scope } from "./scope.ts";

/** What a call's tools take hold of and let go. A tool that no one holds does nothing. */
export class GripAccess implements Pending {
  readonly #scope: Scope;
  readonly #players: PlayerAccess;
  /** Undefined lets go. */
  readonly #changes = new Map<Player, PartOf | undefined>();
  readonly #steers = new Map<Player, { target: PartOf; velocity: Vec3 }>();

  constructor(scope: Scope, players: PlayerAccess) {
    this.#scope = scope;
    this.#players = players;
  }

  held(tool: number): PartOf | undefined {
    return this.#holderOf(tool)?.grip;
  }

  grab(tool: number, reachM: number): number {
    if (!(reachM > 0 && reachM <= MAX_REACH_M)) {
      throw invalid(`a tool's reach must be above 0 and at most ${MAX_REACH_M} m, not ${reachM}.`);
    }
    const player = this.#changing(tool);
    const target = player && findGraspable(this.#scope.state, player, reachM);
    if (!target) return NO_ENTITY;
    for (const [other, taken] of this.#changes) {
      if (other !== player && taken?.entity === target.entity) return NO_ENTITY;
    }
    this.#changes.set(player, target);
    return target.entity;
  }

  /** It acts on what this call grabbed, if it grabbed anything, and renews the hold. */
  steer(tool: number, velocity: Vec3): void {
    if (!velocity.every(Number.isFinite)) {
      throw invalid(`a velocity must be finite, not (${velocity.join(", ")}).`);
    }
    const player = this.#changing(tool);
    const target = player && (this.#changes.has(player) ? this.#changes.get(player) : player.grip);
    if (!target) return;
    this.#changes.set(player, target);
    this.#steers.set(player, { target, velocity });
  }

  release(tool: number): void {
    const player = this.#changing(tool);
    if (player) this.#changes.set(player, undefined);
  }

  commit(): void {
    const { state } = this.#scope;
    for (const [player, { target, velocity }] of this.#steers) {
      steerGrip(state, player, target, velocity);
    }
    const untilTick = state.tick + GRIP_TICKS;
    for (const [player, target] of this.#changes) {
      player.grip = target && { entity: target.entity, part: target.part, untilTick };
    }
  }

  reset(): void {
    this.#changes.clear();
    this.#steers.clear();
  }

  #holderOf(tool: number): Player | undefined {
    return this.#players.serves(tool) ? this.#scope.state.players.holderOf(tool) : undefined;
  }

  #changing(tool: number): Player | undefined {
    requireLasting(this.#scope.system, "work a tool");
    this.#scope.enlist(this);
    return this.#holderOf(tool);
  }
}
