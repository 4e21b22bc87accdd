// The components that a guest's own kernel may read: of the world, of players and of what is near.
import { WORLD_ENTITY } from "../../../../kernel/entities/entity-store.ts";
import type { Group } from "../../../../kernel/entities/group.ts";
import type { Rows } from "../../../../kernel/entities/rows.ts";
import { tileKey } from "../../../../kernel/fields/field-grid.ts";
import type { WorldState } from "../../../../kernel/state/world-state.ts";
import type { ComponentType } from "../../../../kernel/vocabulary/types.ts";
import { guestsSystems } from "../../guests-systems.ts";
import { COMPONENT, COMPONENT_RANGE_M } from "../cadences.ts";
import { type Item, NOT_HELD, type Place, type Terms } from "../item.ts";
import { KeyedItems } from "../keyed-items.ts";
import type { Ledger } from "../ledger.ts";
import type { ThingSource } from "./things.ts";

/** Rows carry these two, and a guest's own physics works out the rest of `dynamics`. */
const IN_ROWS = ["transform", "dynamics"];
/** What is near is found again in one capture of so many. */
const SEARCH_ROUND = 3;
const MAX_HANDLE = 0x1_0000;

interface Carried {
  item: Item;
  /** The sum of its columns' versions when it was last read. */
  stamp: number;
}

/** One of a group's components that guests are sent. */
interface Sent {
  type: ComponentType;
  rows: Rows;
  stamp: number;
}

function squareOf(metres: number): number {
  return Math.floor(metres / COMPONENT_RANGE_M);
}

/** Packs a row's record into whole lanes. */
function lanesOf(type: ComponentType, rows: Rows, row: number): Int32Array {
  const lanes = new Int32Array(Math.ceil(type.defaults.length / 4));
  const record = new Uint8Array(lanes.buffer);
  for (const { index, offset, layout } of type.columns) {
    const { bytes } = rows.columns[index].current;
    const start = row * layout.bytes;
    for (let byte = 0; byte < layout.bytes; byte++) record[offset + byte] = bytes[start + byte];
  }
  return lanes;
}

export class ComponentSource {
  readonly #state: WorldState;
  readonly #ledger: Ledger;
  readonly #things: ThingSource;
  readonly #types: Set<ComponentType>;
  readonly #carried: KeyedItems<number, Carried>;
  /** The keys of those that have had a value set by itself. */
  readonly #written = new Set<number>();
  #near: number[] = [];
  #captures = 0;
  #searchedFor = 0;

  constructor(state: WorldState, ledger: Ledger, things: ThingSource) {
    this.#state = state;
    this.#ledger = ledger;
    this.#things = things;
    this.#carried = new KeyedItems(ledger);
    const read = guestsSystems(state).flatMap(({ reads }) => [...reads]);
    this.#types = new Set(read.filter(({ name }) => !IN_ROWS.includes(name)));
    state.entities.watchers.push({
      onDestroy: () => undefined,
      onSetValue: (entity, type) => {
        if (this.#types.has(type)) this.#written.add(entity * MAX_HANDLE + type.handle);
      },
    });
  }

  capture(): void {
    const { players } = this.#state;
    if (this.#captures++ % SEARCH_ROUND === 0 || this.#searchedFor !== players.all.length) {
      this.#near = this.#findNear();
      this.#searchedFor = players.all.length;
    }
    const sent = new Map<Group, Sent[]>();
    this.#captureEntity(WORLD_ENTITY, {}, sent);
    for (const { entity } of players.all) this.#captureEntity(entity, { audience: entity }, sent);
    for (const entity of this.#near) {
      const place = this.#things.all.get(entity)?.place;
      if (place) this.#captureEntity(entity, { place }, sent);
      this.#things.captureSolidity(entity);
    }
    this.#carried.sweep();
    this.#written.clear();
  }

  /** Those in a player's own square of the map, or in one beside it. */
  #findNear(): number[] {
    const squares = new Set<number>();
    for (const { position } of this.#state.players.all) {
      for (let beside = 0; beside < 9; beside++) {
        const x = squareOf(position[0]) + (beside % 3) - 1;
        squares.add(tileKey(x, squareOf(position[2]) + Math.floor(beside / 3) - 1));
      }
    }
    const isNear = ({ x, z }: Place): boolean => squares.has(tileKey(squareOf(x), squareOf(z)));
    const near: number[] = [];
    for (const { spawn, place } of this.#things.all.values()) {
      if (spawn.eid > 0 && isNear(place)) near.push(spawn.eid);
    }
    return near;
  }

  #captureEntity(entity: number, reach: Partial<Terms>, sent: Map<Group, Sent[]>): void {
    const group = this.#state.entities.groupOf(entity);
    if (!group) return;
    const kinds = sent.get(group) ?? this.#sentOf(group);
    sent.set(group, kinds);
    for (const { type, rows, stamp } of kinds) {
      if (rows.count < group.members.count && rows.rowOf(entity) < 0) continue;
      const key = entity * MAX_HANDLE + type.handle;
      const carried = this.#carried.keep(key) ?? this.#add(key, type, group, reach);
      if (carried.stamp === stamp && !this.#written.has(key)) continue;
      carried.stamp = stamp;
      carried.item.refresh = () => this.#write(carried.item, entity, type);
      carried.item.unsettle();
    }
  }

  /** A tag that the class has says nothing new. */
  #sentOf({ components, classType }: Group): Sent[] {
    return [...components]
      .filter(([type]) => this.#types.has(type))
      .filter(([type]) => type.columns.length > 0 || !classType.components.has(type))
      .map(([type, rows]) => {
        const stamp = rows.columns.reduce((sum, { version }) => sum + version, 0);
        return { type, rows, stamp };
      });
  }

  #add(key: number, type: ComponentType, { owner }: Group, reach: Partial<Terms>): Carried {
    const share = this.#ledger.shares.of("components", (type.provider ?? owner).id);
    const item = this.#ledger.add({ ...reach, share, cadence: COMPONENT });
    return this.#carried.add(key, { item, stamp: -1 });
  }

  /** One that has gone since the capture reads as its defaults, until the next removes it. */
  #write(item: Item, eid: number, type: ComponentType): void {
    const rows = this.#state.entities.groupOf(eid)?.components.get(type);
    const row = rows?.rowOf(eid) ?? -1;
    const lanes = rows && row >= 0 ? lanesOf(type, rows, row) : undefined;
    if (item.version === NOT_HELD) {
      const byteLength = type.defaults.length;
      const defaults = new Int32Array(Math.ceil(byteLength / 4));
      new Uint8Array(defaults.buffer).set(type.defaults);
      item.set({ kind: "component", eid, handle: type.handle, byteLength }, lanes ?? defaults);
    } else if (lanes) item.setLanes(lanes);
  }
}
