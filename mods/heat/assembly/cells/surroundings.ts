import { Floats, Tile } from "modyard/sdk";
import { Fields } from "../generated";
import { Plot, Plots } from "./plots";

/** A tile's side, and a border of one cell from each neighbour. */
export const BORDERED: i32 = Tile.SIDE + 2;
const LAST: i32 = Tile.SIDE - 1;
/** Warmth under this is let go. */
export const NOTICED_K: f32 = 2;

export function borderedIndex(cell: i32): i32 {
  return cell + 2 * (cell >> 4) + BORDERED + 1;
}

/** A tile's warmth and its border's, as they were before this call. */
export function borderedWarmth(plots: Plots, tile: Tile): Floats {
  const warmth = Floats.zeros(BORDERED * BORDERED);
  for (let cell = 0; cell < Tile.CELLS; cell++) warmth.set(borderedIndex(cell), tile.get(cell));
  for (let side = 0; side < SIDES.length; side++) SIDES[side].copyBorder(plots, tile, warmth);
  return warmth;
}

/** Makes each missing neighbour that warmth is about to cross into. */
export function spillOver(plots: Plots, plot: Plot, tile: Tile): void {
  for (let index = 0; index < SIDES.length; index++) {
    const side = SIDES[index];
    const x = plot.x + side.east;
    const z = plot.z + side.south;
    if (!plots.isActive(x, z) && side.isWarm(tile)) Fields.heat.tile(x, z).save();
  }
}

/** One edge of a tile. */
class Side {
  constructor(
    readonly east: i32,
    readonly south: i32,
    private readonly firstCell: i32,
    private readonly stride: i32,
  ) {}

  isWarm(tile: Tile): bool {
    for (let along = 0; along < Tile.SIDE; along++) {
      if (tile.get(this.firstCell + along * this.stride) >= NOTICED_K) return true;
    }
    return false;
  }

  copyBorder(plots: Plots, tile: Tile, warmth: Floats): void {
    if (!plots.exists(tile.x + this.east, tile.z + this.south)) return;
    const neighbour = Fields.heat.tile(tile.x + this.east, tile.z + this.south);
    const outwards = this.east + BORDERED * this.south;
    const across = LAST * (this.east + Tile.SIDE * this.south);
    for (let along = 0; along < Tile.SIDE; along++) {
      const cell = this.firstCell + along * this.stride;
      warmth.set(borderedIndex(cell) + outwards, neighbour.get(cell - across));
    }
  }
}

const SIDES: Side[] = [
  new Side(-1, 0, 0, Tile.SIDE),
  new Side(1, 0, LAST, Tile.SIDE),
  new Side(0, -1, 0, 1),
  new Side(0, 1, LAST * Tile.SIDE, 1),
];
