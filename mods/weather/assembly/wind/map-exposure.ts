import { log, Tile } from "modyard/sdk";
import { Fields, Places, Survey } from "../generated";

/** Each tile counts once for each place that covers some of it. */
const MOST_TILES: i32 = 96;

export function mapExposure(places: Places): void {
  const sum = fingerprint(places);
  if (sum === Survey.world.microclimates) return;
  Survey.world.microclimates = sum;

  const field = Fields.windExposure;
  const sideM = field.cellM * (Tile.SIDE as f32);
  const tiles = new Map<i32, Tile>();
  let left = MOST_TILES;
  places.rewind();
  while (left >= 0 && places.next()) {
    const west = floor((places.positionX - places.widthM / 2) / sideM) as i32;
    const east = floor((places.positionX + places.widthM / 2) / sideM) as i32;
    const north = floor((places.positionZ - places.lengthM / 2) / sideM) as i32;
    const south = floor((places.positionZ + places.lengthM / 2) / sideM) as i32;
    left -= (east - west + 1) * (south - north + 1);
    for (let z = north; left >= 0 && z <= south; z++) {
      for (let x = west; x <= east; x++) mark(tileAt(tiles, x, z), places);
    }
  }
  if (left < 0)
    log(`Microclimates cover more than ${MOST_TILES} tiles, so the last have no effect.`);

  field.clear();
  const marked = tiles.values();
  for (let index = 0; index < marked.length; index++) marked[index].save();
}

/** It changes when a place does. The weights are irrational, so that two changes do not cancel out. */
function fingerprint(places: Places): f64 {
  let sum: f64 = 0;
  while (places.next()) {
    const size = Math.SQRT2 * places.widthM + Math.LN2 * places.lengthM;
    sum += 1 + places.positionX + Math.PI * places.positionZ + size + Math.E * places.wind;
  }
  return sum;
}

function tileAt(tiles: Map<i32, Tile>, x: i32, z: i32): Tile {
  const key = Tile.keyOf(x, z);
  if (!tiles.has(key)) {
    const tile = Fields.windExposure.tile(x, z);
    tile.fill(1);
    tiles.set(key, tile);
  }
  return tiles.get(key);
}

function mark(tile: Tile, place: Places): void {
  const middle = place.position;
  for (let cell = 0; cell < Tile.CELLS; cell++) {
    const at = tile.centreOf(cell);
    const isInside =
      abs(at.x - middle.x) <= place.widthM / 2 && abs(at.z - middle.z) <= place.lengthM / 2;
    if (isInside) tile.set(cell, place.wind);
  }
}
