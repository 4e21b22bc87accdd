// Writes the surface into core's fields, in the tile that each player is in and the eight round it.
import { Player, Quota, Tile } from "modyard/sdk";
import { Fields, Published } from "../generated";
import { firstInTurn } from "../turns";
import { covers, NO_WATER_M, Water } from "./water";

const TILES_PER_RUN: i32 = 3;
/** Of each mod's, in one tile. */
const MOST_BASINS: i32 = 8;
const FIELDS = [Fields.waterLevel, Fields.waveHeight, Fields.flowEast, Fields.flowSouth];
const TILE_M = Fields.waterLevel.cellM * (Tile.SIDE as f32);

export function publish(basins: Published, dt: f32): void {
  const wanted = basins.length > 0 ? tilesRoundPlayers() : new Set<i32>();
  const places = Fields.waterLevel.places();
  for (let index = 0; index < places.length; index++) {
    if (wanted.has(places[index].key)) continue;
    for (let field = 0; field < FIELDS.length; field++)
      FIELDS[field].tile(places[index].x, places[index].z).clear();
  }

  const keys = wanted.values();
  const first = firstInTurn(keys.length, TILES_PER_RUN, dt);
  for (let turn = 0; turn < min(keys.length, TILES_PER_RUN); turn++) {
    const key = keys[(first + turn) % keys.length];
    const x = key as i16 as i32;
    writeTile(basins, x, (key - x) >> 16);
  }
}

function tilesRoundPlayers(): Set<i32> {
  const keys = new Set<i32>();
  const players = Player.all();
  for (let index = 0; index < players.length; index++) {
    const at = players[index].position;
    const x = floor(at.x / TILE_M) as i32;
    const z = floor(at.z / TILE_M) as i32;
    for (let near = 0; near < 9; near++) keys.add(Tile.keyOf(x + (near % 3) - 1, z + near / 3 - 1));
  }
  return keys;
}

function writeTile(basins: Published, x: i32, z: i32): void {
  const tiles = new Array<Tile>(FIELDS.length);
  for (let field = 0; field < FIELDS.length; field++) tiles[field] = FIELDS[field].tile(x, z);
  const middleX = ((x as f32) + 0.5) * TILE_M;
  const middleZ = ((z as f32) + 0.5) * TILE_M;
  const quota = new Quota(MOST_BASINS);
  let isDry = true;
  while (basins.next()) {
    if (!covers(basins, middleX, middleZ, TILE_M * Mathf.SQRT1_2) || !quota.take(basins.entity))
      continue;
    if (isDry) drain(tiles);
    isDry = false;
    pour(basins, tiles);
  }
  for (let field = 0; field < tiles.length; field++) {
    if (isDry) tiles[field].clear();
    else tiles[field].save();
  }
}

function drain(tiles: Tile[]): void {
  for (let field = 0; field < tiles.length; field++) {
    const value = FIELDS[field].background;
    for (let column = 0; column < Tile.SIDE; column++) tiles[field].setColumn(column, value);
  }
}

function pour(basin: Published, tiles: Tile[]): void {
  const water = new Water();
  water.become(basin);
  const levels = tiles[0];
  const levelM = min<f32>(max(water.levelM, NO_WATER_M), 100_000);
  for (let cell = 0; cell < Tile.CELLS; cell++) {
    const at = levels.centreOf(cell);
    if (levels.get(cell) >= levelM || !covers(basin, at.x, at.z, 0)) continue;
    levels.set(cell, levelM);
    tiles[1].set(cell, water.waveM);
    tiles[2].set(cell, water.flowEastMs);
    tiles[3].set(cell, water.flowSouthMs);
  }
}
