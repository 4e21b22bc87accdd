// Takes up whatever can burn and stands where it is warm. While nowhere is, it looks at nothing.
import { lastRowOfOwner, Tile, TilePlace, world } from "modyard/sdk";
import { Fields, Flammables, Watched } from "../generated";
import { Admissions, Reason } from "./admissions";

/** The far end of a long thing may be in a fire when its middle is only this much above the air. */
export const WARM_K: f32 = 25;
const HOT_K: f32 = 150;
/** Each mod's things take turns, so that a run looks at no more than this many of them. */
const LOOKS_PER_OWNER: i32 = 2048;
/** The map is folded onto a square of this many tiles, for a test that is quick and seldom wrong. */
const FOLD: i32 = 64;

export function findWarm(flammables: Flammables, watched: Watched, dt: f32): void {
  const places = Fields.heat.places();
  if (places.length === 0) return;
  const warmth = new Warmth(places);
  const admissions = Admissions.of(watched);
  const run = world.tick() / (Mathf.round(60 * dt) as u32);
  for (let first = 0, last = 0; first < flammables.length; first = last + 1) {
    last = lastRowOfOwner(flammables, first);
    const turns = (last - first) / LOOKS_PER_OWNER + 1;
    let hasRoomForWarm = true;
    for (let row = first + ((run % turns) as i32); row <= last; row += turns) {
      const thing = flammables.at(row);
      const warmK: f32 = thing.fuelLeft > 0 ? warmth.at(thing.positionX, thing.positionZ) : 0;
      if (warmK >= HOT_K) {
        if (!admissions.admit(thing.entity, Reason.Hot)) break;
      } else if (warmK >= WARM_K && hasRoomForWarm) {
        hasRoomForWarm = admissions.admit(thing.entity, Reason.Warm);
      }
    }
  }
}

/** The `heat` field, for looking at thousands of points that are nearly all cold. */
class Warmth {
  private readonly mayExist: StaticArray<bool> = new StaticArray<bool>(FOLD * FOLD);
  /** Null until it is needed. */
  private readonly tiles: Map<i32, Tile | null> = new Map<i32, Tile | null>();
  private readonly cellM: f32 = Fields.heat.cellM;

  constructor(places: TilePlace[]) {
    for (let index = 0; index < places.length; index++) {
      this.mayExist[folded(places[index].x, places[index].z)] = true;
      this.tiles.set(places[index].key, null);
    }
  }

  @inline at(xM: f32, zM: f32): f32 {
    const column = floor(xM / this.cellM) as i32;
    const row = floor(zM / this.cellM) as i32;
    return this.mayExist[folded(column >> 4, row >> 4)] ? this.cell(column, row) : 0;
  }

  private cell(column: i32, row: i32): f32 {
    const key = Tile.keyOf(column >> 4, row >> 4);
    if (!this.tiles.has(key)) return 0;
    let tile = this.tiles.get(key);
    if (!tile) {
      tile = Fields.heat.tile(column >> 4, row >> 4);
      this.tiles.set(key, tile);
    }
    return tile.get((row & 15) * Tile.SIDE + (column & 15));
  }
}

function folded(x: i32, z: i32): i32 {
  return (z & (FOLD - 1)) * FOLD + (x & (FOLD - 1));
}
