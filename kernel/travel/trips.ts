import type { WorldState } from "../state/world-state.ts";
import type { Traveller } from "./traveller.ts";

/** What the shared world remembers of a party that is in a private instance. */
export interface Trip {
  /** The number of its session, which is also its instance's. */
  session: number;
  /** Entity ids below this mean the same in both kernels. */
  firstOwnEntity: number;
  /** As they left. Whatever the instance does not give back returns from here. */
  travellers: Traveller[];
}

export class Trips {
  /** By session. */
  all: readonly Trip[] = [];
  readonly #state: WorldState;

  constructor(state: WorldState) {
    this.#state = state;
  }

  of(session: number): Trip | undefined {
    return this.all.find((trip) => trip.session === session);
  }

  add(trip: Trip): void {
    this.all = [...this.all, trip].sort((a, b) => a.session - b.session);
    this.#reserve(trip, 1);
  }

  remove(trip: Trip): void {
    this.all = this.all.filter((other) => other !== trip);
    this.#reserve(trip, -1);
  }

  /** For a player who has left the game from an instance, and so is not to come back. */
  strikeOff(slot: number): void {
    for (const trip of this.all) {
      trip.travellers = trip.travellers.filter(({ rows }) => rows.players?.[0]?.slot !== slot);
    }
  }

  /** For the state hash. */
  toText(): string {
    return JSON.stringify(this.all, (_, value) => (value instanceof Map ? [...value] : value));
  }

  /** A spawn that is away still counts against its mod's limit, so there is room when it returns. */
  #reserve({ travellers }: Trip, sign: number): void {
    for (const { owner, instanceIds } of travellers.flatMap(({ rows }) => rows.entities ?? [])) {
      const mod = this.#state.mods.find(owner);
      if (mod && !instanceIds) mod.liveSpawns += sign;
    }
  }
}
