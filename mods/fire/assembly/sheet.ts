import { Field, Tile, Vec3 } from "modyard/sdk";

/**
 * A working copy of as much of a field as is touched. A point is shared among the four nearest cells,
 * so that a fire behaves much the same wherever it stands on the grid.
 */
export class Sheet {
  private readonly tiles: Map<i32, Tile> = new Map<i32, Tile>();
  private last: Tile | null = null;

  private constructor(
    private readonly field: Field,
    private readonly isBlank: bool,
  ) {}

  static copyOf(field: Field): Sheet {
    return new Sheet(field, false);
  }

  static blankFor(field: Field): Sheet {
    return new Sheet(field, true);
  }

  blendAt(position: Vec3): f32 {
    const corner = CORNER.moveTo(position, this.field.cellM);
    let sum: f32 = 0;
    for (let near = 0; near < 4; near++) {
      sum += corner.share(near) * this.tileOf(corner, near).get(corner.cell(near));
    }
    return sum;
  }

  /** No cell goes past `most`. */
  spreadAt(position: Vec3, amount: f32, most: f32): void {
    const corner = CORNER.moveTo(position, this.field.cellM);
    for (let near = 0; near < 4; near++) {
      const tile = this.tileOf(corner, near);
      const cell = corner.cell(near);
      tile.set(cell, min(tile.get(cell) + corner.share(near) * amount, most));
    }
  }

  /** Takes the place of all that the field held. */
  publish(): void {
    const places = this.field.places();
    for (let index = 0; index < places.length; index++) {
      const place = places[index];
      if (!this.tiles.has(place.key)) this.field.tile(place.x, place.z).clear();
    }
    const tiles = this.tiles.values();
    for (let index = 0; index < tiles.length; index++) tiles[index].save();
  }

  private tileOf(corner: Corner, near: i32): Tile {
    const x = (corner.column + (near & 1)) >> 4;
    const z = (corner.row + (near >> 1)) >> 4;
    const last = this.last;
    if (last && last.x === x && last.z === z) return last;
    const key = Tile.keyOf(x, z);
    if (!this.tiles.has(key)) this.tiles.set(key, this.fetch(x, z));
    const tile = this.tiles.get(key);
    this.last = tile;
    return tile;
  }

  private fetch(x: i32, z: i32): Tile {
    const tile = this.field.tile(x, z);
    if (this.isBlank) tile.fill(0);
    return tile;
  }
}

/** The four cells round a point, numbered as a tile's are. One serves for every use. */
class Corner {
  column: i32 = 0;
  row: i32 = 0;
  private east: f32 = 0;
  private south: f32 = 0;

  moveTo(position: Vec3, cellM: f32): Corner {
    const x = position.x / cellM - 0.5;
    const z = position.z / cellM - 0.5;
    this.column = floor(x) as i32;
    this.row = floor(z) as i32;
    this.east = x - floor(x);
    this.south = z - floor(z);
    return this;
  }

  share(near: i32): f32 {
    return (near & 1 ? this.east : 1 - this.east) * (near >> 1 ? this.south : 1 - this.south);
  }

  cell(near: i32): i32 {
    return ((this.row + (near >> 1)) & 15) * Tile.SIDE + ((this.column + (near & 1)) & 15);
  }
}

const CORNER = new Corner();
