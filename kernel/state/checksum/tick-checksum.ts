import type { Group } from "../../entities/group.ts";
import type { FieldGrid } from "../../fields/field-grid.ts";
import type { Instance } from "../../io/instances.ts";
import type { Assembly } from "../../physics/bodies/assembly.ts";
import type { Player } from "../../players/player.ts";
import type { WorldState } from "../world-state.ts";
import { GroupSums } from "./group-sums.ts";
import { mix, mixBytes, mixNumber, mixNumbers, mixText } from "./mixing.ts";

function mixBody(sum: number, { presence, brokenJoints, parts }: Assembly): number {
  let mixed = mix(mixText(sum, presence), brokenJoints.length);
  for (let index = 0; index < parts.length; index++) {
    const { lanes, healthJ, isAwake } = parts[index];
    mixed = mix(mixNumber(mixed, healthJ), Number(isAwake));
    // The first part's motion is in its entity's components.
    if (index > 0) mixed = mixNumbers(mixed, lanes);
  }
  return mixed;
}

function mixWiring(sum: number, { wires, logic }: Instance): number {
  let mixed = sum;
  for (let index = 0; index < wires.length; index++) mixed = mix(mixed, wires[index].timesLeft);
  if (!logic) return mixed;
  const { enabled = true, value = 0, dueTick = 0 } = logic;
  return mixNumbers(mixed, [Number(enabled), Number(value), dueTick]);
}

function mixPlayer(sum: number, player: Player): number {
  const { position, gait, move, yawRad, pitchRad, healthJ, seat, tool, grip } = player;
  let mixed = mixNumbers(mixNumbers(mixNumbers(sum, position), gait.velocity), move);
  mixed = mixNumber(mixNumber(mixNumber(mixed, yawRad), pitchRad), healthJ);
  for (const { pressedAt, releasedAt } of player.buttons.values()) {
    mixed = mix(mix(mixed, pressedAt), releasedAt);
  }
  return mix(mix(mix(mixed, seat?.entity ?? 0), tool?.entity ?? 0), grip?.entity ?? 0);
}

function sumGrid(grid: FieldGrid): number {
  const tiles = grid.sortedTiles();
  if (tiles.length === 0 && grid.background === grid.initial) return 0;
  let sum = mixNumber(mixText(0, grid.type.name), grid.background);
  for (let index = 0; index < tiles.length; index++) {
    const tile = tiles[index];
    tile.checksum ??= mixNumbers(mix(mix(1, tile.x), tile.z), tile.cells);
    sum = mix(sum, tile.checksum);
  }
  return sum;
}

/**
 * A 32-bit sum that is cheap enough to take every tick, because it reads only what has changed.
 * It depends on the state alone, and on nothing that the state hash leaves out. It passes over a
 * few things that seldom change, such as names and the contents of waiting deliveries. A world
 * has at most one in use.
 */
export class TickChecksum {
  readonly #state: WorldState;
  readonly #changed: Set<number>;
  readonly #groups = new WeakMap<Group, GroupSums>();
  /** By entity, the sum of its body and wiring. */
  readonly #extras = new Map<number, number>();
  #extrasTotal = 0;

  constructor(state: WorldState) {
    this.#state = state;
    this.#changed = new Set();
    state.entities.changed = this.#changed;
    for (const { members } of state.entities.groups) {
      for (let row = 0; row < members.count; row++) this.#changed.add(members.idAt(row));
    }
  }

  /** Between ticks. */
  take(): number {
    const { entities, players, grids, raised, switchboard } = this.#state;
    let sum = mix(mix(this.#state.tick, entities.nextId), this.#sumEntities());
    for (let index = 0; index < players.all.length; index++) {
      sum = mixPlayer(sum, players.all[index]);
    }
    for (let index = 0; index < raised.length; index++) {
      sum = mixBytes(mixText(sum, raised[index].type.name), raised[index].record);
    }
    for (let index = 0; index < grids.length; index++) sum = (sum + sumGrid(grids[index])) | 0;
    for (let index = 0; index < switchboard.queues.length; index++) {
      const { mod, size } = switchboard.queues[index];
      sum = mixNumbers(mix(mix(sum, size), mod.storage.checksum), mod.random.state);
    }
    return sum;
  }

  /** Stops the world from noting its changes. */
  end(): void {
    this.#state.entities.changed = undefined;
  }

  #sumEntities(): number {
    if (this.#changed.size > 0) {
      this.#changed.forEach(this.#follow);
      this.#changed.clear();
    }
    const { groups } = this.#state.entities;
    let total = this.#extrasTotal;
    for (let index = 0; index < groups.length; index++) {
      total = (total + this.#sumsOf(groups[index]).total()) | 0;
    }
    return total;
  }

  readonly #follow = (entity: number): void => {
    const { entities, physics, instances } = this.#state;
    const group = entities.groupOf(entity);
    this.#extrasTotal = (this.#extrasTotal - (this.#extras.get(entity) ?? 0)) | 0;
    if (!group) {
      this.#extras.delete(entity);
      return;
    }
    this.#sumsOf(group).noteChanged(entity);
    const assembly = physics.assemblies.byEntity.get(entity);
    const instance = instances.of(entity);
    let sum = assembly ? mixBody(entity, assembly) : entity;
    if (instance) sum = mixWiring(sum, instance);
    this.#extras.set(entity, sum);
    this.#extrasTotal = (this.#extrasTotal + sum) | 0;
  };

  #sumsOf(group: Group): GroupSums {
    let sums = this.#groups.get(group);
    if (sums?.version !== group.version) {
      sums = new GroupSums(group);
      this.#groups.set(group, sums);
    }
    return sums;
  }
}
