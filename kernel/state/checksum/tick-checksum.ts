import type { FieldGrid } from "../../fields/field-grid.ts";
import type { Game } from "../../gamemodes/game.ts";
import { textOf } from "../../io/values.ts";
import type { Player } from "../../players/player.ts";
import type { Sessions } from "../../sessions/sessions.ts";
import type { WorldState } from "../world-state.ts";
import { EntitySums } from "./entity-sums.ts";
import { mix, mixBytes, mixFloats, mixNumber, mixNumbers, mixText } from "./mixing.ts";

function mixPlayer(sum: number, player: Player): number {
  const { position, gait, move, yawRad, pitchRad, healthJ, seat, tool, grip } = player;
  let mixed = mixNumbers(mixNumbers(mixNumbers(sum, position), gait.velocity), move);
  mixed = mixNumber(mixNumber(mixNumber(mixed, yawRad), pitchRad), healthJ);
  for (const { pressedAt, releasedAt } of player.buttons.values()) {
    mixed = mix(mix(mixed, pressedAt), releasedAt);
  }
  return mix(mix(mix(mixed, seat?.entity ?? 0), tool?.entity ?? 0), grip?.entity ?? 0);
}

function mixSessions(sum: number, { count, running, waiting, away, ledger }: Sessions): number {
  let mixed = mix(mix(mix(sum, count), waiting.length), away.length);
  for (const { entity, doneAt, failedAt, done, fields } of running) {
    mixed = mix(mix(mixNumbers(mix(mixed, entity), doneAt), failedAt), done.length);
    for (const [, value] of fields) mixed = mixText(mixed, textOf(value));
  }
  for (const { money, ticks } of ledger.results) mixed = mix(mixNumber(mixed, money), ticks);
  return mixed;
}

function mixGame(sum: number, { mod, teams, spawnPoints, members, isEnding }: Game): number {
  let mixed = mix(mix(mix(mixText(sum, mod), teams.length), spawnPoints.length), Number(isEnding));
  for (const { team, isPlaying } of members) mixed = mix(mix(mixed, team), Number(isPlaying));
  return mixed;
}

function sumGrid(grid: FieldGrid): number {
  const tiles = grid.sortedTiles();
  if (tiles.length === 0 && grid.background === grid.initial) return 0;
  let sum = mixNumber(mixText(0, grid.type.name), grid.background);
  for (let index = 0; index < tiles.length; index++) {
    const tile = tiles[index];
    tile.checksum ??= mixFloats(mix(mix(1, tile.x), tile.z), tile.cells);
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
  readonly #entities: EntitySums;

  constructor(state: WorldState) {
    this.#state = state;
    this.#entities = new EntitySums(state);
  }

  /** Between ticks. */
  take(): number {
    const { entities, players, grids, raised, sessions, switchboard, game } = this.#state;
    let sum = mix(mix(this.#state.tick, entities.nextId), this.#entities.take());
    for (let index = 0; index < players.all.length; index++) {
      const held = this.#state.ownership.heldBy(players.all[index]);
      sum = mixPlayer(held ? mix(sum, held.epoch) : sum, players.all[index]);
    }
    if (game) sum = mixGame(sum, game);
    if (sessions.count > 0) sum = mixSessions(sum, sessions);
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
}
