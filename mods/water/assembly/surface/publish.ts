// Writes the surface into core's fields, in the tile that each player is in and the eight round it.
import { Player, Quota, Tile } from "modyard/sdk";
import { Fields, Published } from "../generated";
import { firstInTurn } from "../turns";
import { Sheet } from "./sheet";
import { covers } from "./water";

const TILES_PER_RUN: i32 = 3;
/** Of each mod's, in one tile. */
const MOST_BASINS: i32 = 8;
const TILE_M = Fields.waterLevel.cellM * (Tile.SIDE as f32);

/** In tiles. */
class Square {
  constructor(
    readonly x: i32,
    readonly z: i32,
  ) {}
}

export function publish(basins: Published, dt: f32): void {
  const wanted = basins.length > 0 ? squaresRoundPlayers() : new Map<i32, Square>();
  const places = Fields.waterLevel.places();
  for (let index = 0; index < places.length; index++) {
    const place = places[index];
    if (!wanted.has(place.key)) new Sheet(place.x, place.z).clear();
  }

  const squares = wanted.values();
  const first = firstInTurn(squares.length, TILES_PER_RUN, dt);
  for (let turn = 0; turn < min(squares.length, TILES_PER_RUN); turn++) {
    writeSheet(basins, squares[(first + turn) % squares.length]);
  }
}

function squaresRoundPlayers(): Map<i32, Square> {
  const squares = new Map<i32, Square>();
  const players = Player.all();
  for (let index = 0; index < players.length; index++) {
    const at = players[index].position;
    const middleX = floor(at.x / TILE_M) as i32;
    const middleZ = floor(at.z / TILE_M) as i32;
    for (let z = middleZ - 1; z <= middleZ + 1; z++) {
      for (let x = middleX - 1; x <= middleX + 1; x++) {
        squares.set(Tile.keyOf(x, z), new Square(x, z));
      }
    }
  }
  return squares;
}

function writeSheet(basins: Published, square: Square): void {
  const sheet = new Sheet(square.x, square.z);
  const middleX = ((square.x as f32) + 0.5) * TILE_M;
  const middleZ = ((square.z as f32) + 0.5) * TILE_M;
  const quota = new Quota(MOST_BASINS);
  let isDry = true;
  while (basins.next()) {
    const mayReach = covers(basins, middleX, middleZ, TILE_M * Mathf.SQRT1_2);
    if (!mayReach || !quota.take(basins.entity)) continue;
    if (isDry) sheet.drain();
    isDry = false;
    sheet.pour(basins);
  }
  if (isDry) sheet.clear();
  else sheet.save();
}
