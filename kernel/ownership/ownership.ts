// Which player's browser has a say in which body. docs/netcode.md has the whole exchange.
import { NO_ENTITY } from "../entities/entity-store.ts";
import type { Player } from "../players/player.ts";
import type { WorldState } from "../state/world-state.ts";
import { bodyOf } from "./eligibility.ts";

/** An entity, as of one change of hands. */
export interface EntityRef {
  entity: number;
  /** 16 bits, which wrap. */
  epoch: number;
}

export interface Title extends EntityRef {
  /** The entity of the player who owns it, or `NO_ENTITY` while the server does. */
  owner: number;
}

export const MAX_EPOCH = 0xffff;

export function nextEpoch(epoch: number): number {
  return (epoch + 1) & MAX_EPOCH;
}

/** By the serial-number arithmetic of RFC 1982. */
export function isLaterEpoch(epoch: number, than: number): boolean {
  return ((epoch - than) << 16) >> 16 > 0;
}

/** A body has one title, so it cannot have two owners. A player owns at most one body. */
export class Ownership {
  readonly #state: WorldState;
  /** By entity. A title outlasts its owner, so that the next one's epoch is later. */
  readonly #titles = new Map<number, Title>();
  readonly #byOwner = new Map<number, Title>();

  constructor(state: WorldState) {
    this.#state = state;
    state.entities.watchers.push({ onDestroy: (entity) => this.#forget(entity) });
  }

  /** By ascending entity. */
  get titles(): Title[] {
    return [...this.#titles.values()].sort((a, b) => a.entity - b.entity);
  }

  /** 0 for what has never been owned. */
  epochOf(entity: number): number {
    return this.#titles.get(entity)?.epoch ?? 0;
  }

  /** Undefined while the server has it. */
  ownerOf(entity: number): Player | undefined {
    return this.#state.players.of(this.#titles.get(entity)?.owner ?? NO_ENTITY);
  }

  heldBy(player: Player): Readonly<EntityRef> | undefined {
    return this.#byOwner.get(player.entity);
  }

  holds(player: Player, { entity, epoch }: EntityRef): boolean {
    const held = this.heldBy(player);
    return held?.entity === entity && held.epoch === epoch;
  }

  /** It is ignored unless they may own that body, and the epoch is later than the body's last. */
  grant(player: Player, { entity, epoch }: EntityRef): void {
    const isFresh = (epoch & MAX_EPOCH) === epoch && isLaterEpoch(epoch, this.epochOf(entity));
    if (!isFresh || bodyOf(this.#state, player) !== entity) return;
    this.takeFrom(player.entity);
    this.takeBack(entity);
    this.add({ entity, epoch, owner: player.entity });
  }

  /** Its body has no owner, and its owner has no body. */
  add(title: Title): void {
    this.#titles.set(title.entity, title);
    if (title.owner !== NO_ENTITY) this.#byOwner.set(title.owner, title);
  }

  /** The server has the body again, and whatever its owner has yet to say of it is stale. */
  takeBack(entity: number): void {
    const title = this.#titles.get(entity);
    if (!title || !this.#byOwner.delete(title.owner)) return;
    title.owner = NO_ENTITY;
    title.epoch = nextEpoch(title.epoch);
  }

  /** `owner` is a player's entity. */
  takeFrom(owner: number): void {
    const title = this.#byOwner.get(owner);
    if (title) this.takeBack(title.entity);
  }

  takeAllBack(): void {
    for (const { entity } of this.#byOwner.values()) this.takeBack(entity);
  }

  /** After the players have stepped: takes back whatever its owner may no longer own. */
  review(): void {
    if (this.#byOwner.size === 0) return;
    for (const { entity, owner } of this.#byOwner.values()) {
      const player = this.#state.players.of(owner) as Player;
      if (bodyOf(this.#state, player) !== entity) this.takeBack(entity);
    }
  }

  #forget(entity: number): void {
    this.takeFrom(entity);
    this.takeBack(entity);
    this.#titles.delete(entity);
  }
}
