import { firstNotBefore } from "../collections/sorted-list.ts";
import { layoutOf, type ValueLayout } from "../formats/values.ts";
import type { Mod } from "../mod/mod.ts";
import type { FieldType } from "../vocabulary/types.ts";

export const CELLS_PER_SIDE = 16;
export const CELLS_PER_TILE = CELLS_PER_SIDE * CELLS_PER_SIDE;
/** Tile coordinates are above minus this and below it: 131 km at the smallest cell size. */
export const TILE_RANGE = 0x8000;

export interface Tile {
  readonly x: number;
  readonly z: number;
  /** Row by row: x varies fastest. */
  readonly cells: Float32Array;
  /** The mod whose `fieldTiles` it counts against. */
  readonly payer: Mod;
  /** Counts its changes, for what shows it. It is no part of the state. */
  version: number;
  /** Cached by the state hash and the tick checksum; cleared by any change. */
  digest?: Uint8Array;
  checksum?: number;
}

export interface CellAddress {
  tileX: number;
  tileZ: number;
  index: number;
}

export function isTileInRange(x: number, z: number): boolean {
  return Math.abs(x) < TILE_RANGE && Math.abs(z) < TILE_RANGE;
}

/** Keys ascend with z, then x. */
export function tileKey(x: number, z: number): number {
  return z * 2 * TILE_RANGE + x;
}

/** One number for each cell of the ground plane. Only tiles that were written take any room. */
export class FieldGrid {
  readonly type: FieldType;
  readonly layout: ValueLayout;
  readonly initial: number;
  /** The value wherever there is no tile. */
  background: number;
  readonly #tiles = new Map<number, Tile>();
  /** Kept in order as tiles come and go, so that listing them never costs a sort. */
  readonly #sorted: Tile[] = [];

  constructor(type: FieldType) {
    const { min, max, default: value = 0 } = type.document;
    this.type = type;
    this.layout = layoutOf({ type: "float", min, max });
    this.initial = this.clamp(value);
    this.background = this.initial;
  }

  get tileCount(): number {
    return this.#tiles.size;
  }

  /** Not by `Math.max`, which would turn a stored -0 into a bound of 0 as a world is restored. */
  clamp(value: number): number {
    const { min, max } = this.layout;
    const rounded = Math.fround(value);
    if (rounded < min) return min;
    return Math.min(rounded, max);
  }

  cellAt(xM: number, zM: number): CellAddress {
    const column = Math.floor(xM / this.type.document.cellM);
    const row = Math.floor(zM / this.type.document.cellM);
    const tileX = Math.floor(column / CELLS_PER_SIDE);
    const tileZ = Math.floor(row / CELLS_PER_SIDE);
    const index = (row - tileZ * CELLS_PER_SIDE) * CELLS_PER_SIDE + column - tileX * CELLS_PER_SIDE;
    return { tileX, tileZ, index };
  }

  sample(xM: number, zM: number, hiddenMods?: ReadonlySet<string>): number {
    if (this.#tiles.size === 0) return this.background;
    const { tileX, tileZ, index } = this.cellAt(xM, zM);
    return this.tileAt(tileX, tileZ, hiddenMods)?.cells[index] ?? this.background;
  }

  /** A tile that one of `hiddenMods` pays for is not found. */
  tileAt(x: number, z: number, hiddenMods?: ReadonlySet<string>): Tile | undefined {
    const tile = isTileInRange(x, z) ? this.#tiles.get(tileKey(x, z)) : undefined;
    return tile && hiddenMods?.has(tile.payer.id) ? undefined : tile;
  }

  /** Valid until the next change. */
  sortedTiles(): readonly Tile[] {
    return this.#sorted;
  }

  /** The cells of a tile that is about to change. A new tile starts as the background. */
  edit(x: number, z: number, payer: Mod): Float32Array {
    let tile = this.tileAt(x, z);
    if (!tile) {
      tile = {
        x,
        z,
        payer,
        version: 0,
        cells: new Float32Array(CELLS_PER_TILE).fill(this.background),
      };
      this.#tiles.set(tileKey(x, z), tile);
      this.#sorted.splice(this.#positionOf(x, z), 0, tile);
      payer.fieldTiles++;
    }
    tile.version++;
    tile.digest = undefined;
    tile.checksum = undefined;
    return tile.cells;
  }

  removeTile(x: number, z: number): void {
    const tile = this.tileAt(x, z);
    if (!tile) return;
    this.#tiles.delete(tileKey(x, z));
    this.#sorted.splice(this.#positionOf(x, z), 1);
    tile.payer.fieldTiles--;
  }

  #positionOf(x: number, z: number): number {
    return firstNotBefore(this.#sorted, (tile) => tileKey(tile.x, tile.z) < tileKey(x, z));
  }
}
