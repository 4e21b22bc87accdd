import type { BaseDocument, ClassDocument } from "../formats/documents.ts";
import type { WorldState } from "../state/world-state.ts";
import type { ClassDefinition } from "../vocabulary/vocabulary.ts";
import { hurt } from "./health.ts";
import type { Arrival } from "./inputs.ts";
import { spreadNews } from "./news.ts";
import { isKnockedDown, type Player } from "./player.ts";

type SeatDocument = NonNullable<NonNullable<ClassDocument["components"]>["seat"]>[number];

export interface Seat extends Omit<SeatDocument, "part"> {
  /** A position in the class's `parts`. */
  part: number;
}

type SeatedClass = Omit<ClassDefinition, "parts"> & Pick<ClassDocument, "parts">;

interface RosterDefinition {
  classes: readonly SeatedClass[];
  base?: Pick<BaseDocument, "spawns" | "respawnBelowM">;
}

const DEFAULT_RESPAWN_BELOW_M = -100;
const ORIGIN: Arrival = { position: [0, 0, 0] };

function seatsIn({ components, parts = [] }: SeatedClass): Seat[] {
  const seats = (components?.seat ?? []) as SeatDocument[];
  const names = parts.map((part) => part.name);
  return seats.map((seat) => ({ ...seat, part: seat.part ? names.indexOf(seat.part) : 0 }));
}

/** A world's players, and the places that it has for them. */
export class Roster {
  /** By slot. */
  all: readonly Player[] = [];
  /** Theirs, in the same order. */
  entities = new Uint32Array();
  /** Never empty. */
  readonly spawns: readonly Arrival[];
  readonly respawnBelowM: number;
  readonly #state: WorldState;
  readonly #seats: Map<string, Seat[]>;
  #byEntity = new Map<number, Player>();

  constructor(state: WorldState, { classes, base }: RosterDefinition) {
    this.#state = state;
    this.#seats = new Map(classes.map((one) => [one.id, seatsIn(one)]));
    this.spawns = base?.spawns?.length ? base.spawns : [ORIGIN];
    this.respawnBelowM = base?.respawnBelowM ?? DEFAULT_RESPAWN_BELOW_M;
  }

  of(entity: number): Player | undefined {
    return this.#byEntity.get(entity);
  }

  isPlayer(entity: number): boolean {
    return this.#byEntity.has(entity);
  }

  inSlot(slot: number): Player | undefined {
    return this.all.find((player) => player.slot === slot);
  }

  /** Those of the entity's class. None if it has gone. */
  seatsOf(entity: number): readonly Seat[] {
    const group = this.#state.entities.groupOf(entity);
    return group ? this.seatsIn(group.classType.id) : [];
  }

  seatsIn(classId: string): readonly Seat[] {
    return this.#seats.get(classId) ?? [];
  }

  occupantOf(entity: number, index: number): Player | undefined {
    return this.all.find(({ seat }) => seat?.entity === entity && seat.index === index);
  }

  holderOf(entity: number): Player | undefined {
    return this.all.find(({ tool }) => tool?.entity === entity);
  }

  /** Whoever holds it or, of those in its driving seats, the one with the lowest slot. */
  controllerOf(entity: number): Player | undefined {
    const seats = this.seatsOf(entity);
    if (seats.length === 0) return this.holderOf(entity);
    const { all } = this;
    for (let index = 0; index < all.length; index++) {
      const { seat } = all[index];
      if (seat?.entity === entity && seats[seat.index]?.driver) return all[index];
    }
    return undefined;
  }

  /** For the damage gate alone, once it has applied the world's rules. */
  hurt(entity: number, joules: number, by: number): void {
    const player = this.of(entity);
    if (!player || isKnockedDown(player)) return;
    hurt(player, joules, this.#state.tick);
    if (isKnockedDown(player)) spreadNews(this.#state, "PlayerDown", { player: entity, by });
  }

  replaceAll(players: readonly Player[]): void {
    this.all = players.toSorted((a, b) => a.slot - b.slot);
    this.entities = Uint32Array.from(this.all, ({ entity }) => entity);
    this.#byEntity = new Map(players.map((player) => [player.entity, player]));
  }

  /** For the state hash. */
  toText(): string {
    return JSON.stringify(this.all, (_, value) => (value instanceof Map ? [...value] : value));
  }
}
