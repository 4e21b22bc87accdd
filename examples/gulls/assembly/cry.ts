import { Tile } from "modyard/sdk";
import { Criers, Fields } from "./generated";

const HALF_LIFE_S: f32 = 1;
const SILENCE: f32 = 0.01;
const CRY: f32 = 0.25;

function fade(tile: Tile, factor: f32): void {
  let loudest: f32 = 0;
  for (let cell = 0; cell < Tile.CELLS; cell++) {
    tile.set(cell, tile.get(cell) * factor);
    loudest = Mathf.max(loudest, tile.get(cell));
  }
  // Clearing silent tiles keeps the cost to where the flock is.
  if (loudest < SILENCE) tile.clear();
  else tile.save();
}

export function cry(gulls: Criers, dt: f32): void {
  const factor = Mathf.pow(0.5, dt / HALF_LIFE_S);
  const tiles = Fields.noise.tiles();
  for (let index = 0; index < tiles.length; index++) fade(tiles[index], factor);
  while (gulls.next()) Fields.noise.contribute(gulls.entity, gulls.position, CRY);
}
