import { Scratch } from "./boundary/scratch";
import { RESULT, resultLength, resultPointer } from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";
import { Player } from "./player";
import { Vec3 } from "./vec3";

const SIDE: i32 = 16;
const CELLS: i32 = SIDE * SIDE;

/** A number for each cell of the ground plane: one of the generated `Fields`. */
@unmanaged
export class Field {
  /** @internal */
  handle!: u32;
  /** The side of a cell. */
  cellM!: f32;

  /** @internal */
  static bound(handle: u32, cellM: f32): Field {
    const field = changetype<Field>(Scratch.allocate(offsetof<Field>()));
    field.handle = handle;
    field.cellM = cellM;
    return field;
  }

  /** The value wherever there is no tile. Only the provider may set it. */
  get background(): f32 {
    return host.fieldsBackground(this.handle);
  }

  set background(value: f32) {
    host.fieldsSetBackground(this.handle, value);
  }

  /** The value of the cell under a point. */
  sample(position: Vec3): f32 {
    const point = Scratch.allocate(8);
    store<f32>(point, position.x);
    store<f32>(point, position.z, 4);
    host.fieldsSample(this.handle, point, 2, RESULT);
    Scratch.rewind(point);
    return load<f32>(resultPointer());
  }

  /** Fills `values` from `points`, which are x, z pairs. Far cheaper than sampling each. */
  sampleAll(points: Float32Array, values: Float32Array): void {
    if (points.length !== 2 * values.length) throw new RangeError("Give two numbers a point.");
    host.fieldsSample(this.handle, points.dataStart, points.length, RESULT);
    memory.copy(values.dataStart, resultPointer(), values.byteLength);
    Scratch.rewind(resultPointer());
  }

  /** Adds to the cell under `position`, which is near `source`. False if nothing was added. */
  contribute(source: Entity, position: Vec3, amount: f32): bool {
    return host.fieldsContribute(this.handle, source.id, position.x, position.z, amount);
  }

  /** A copy of one tile, which need not exist yet. */
  tile(x: i32, z: i32): Tile {
    const tile = changetype<Tile>(Scratch.allocate(offsetof<Tile>()));
    host.fieldsReadTile(this.handle, x, z, RESULT);
    tile.field = this;
    tile.x = x;
    tile.z = z;
    tile.cells = resultPointer();
    return tile;
  }

  /** A copy of every tile that exists. */
  tiles(): Tile[] {
    const places = this.places();
    const tiles = new Array<Tile>(places.length);
    for (let index = 0; index < tiles.length; index++) {
      tiles[index] = this.tile(places[index].x, places[index].z);
    }
    return tiles;
  }

  /** Where the tiles that exist are, by z and then x, without the cost of copying them. */
  places(): TilePlace[] {
    host.fieldsTiles(this.handle, RESULT);
    const pairs = resultPointer();
    const places = new Array<TilePlace>(resultLength() / 2);
    for (let index = 0; index < places.length; index++) {
      places[index] = changetype<TilePlace>(pairs + offsetof<TilePlace>() * index);
    }
    return places;
  }

  /** Returns every cell to the background; for the provider. */
  clear(): void {
    const places = this.places();
    for (let index = 0; index < places.length; index++) {
      host.fieldsClearTile(this.handle, places[index].x, places[index].z);
    }
  }

  /**
   * A copy of each tile that comes within `rangeM` of a player, along x and z, whether it exists or
   * not. A provider that fills only these pays for where people are. Needs `player.read`.
   */
  tilesNearPlayers(rangeM: f32): Tile[] {
    const sideM = this.cellM * (SIDE as f32);
    const players = Player.all();
    const seen = new Set<i32>();
    const tiles: Tile[] = [];
    for (let index = 0; index < players.length; index++) {
      const at = players[index].position;
      const west = floor((at.x - rangeM) / sideM) as i32;
      const north = floor((at.z - rangeM) / sideM) as i32;
      for (let z = north; (z as f32) * sideM <= at.z + rangeM; z++) {
        for (let x = west; (x as f32) * sideM <= at.x + rangeM; x++) {
          if (seen.has(Tile.keyOf(x, z))) continue;
          seen.add(Tile.keyOf(x, z));
          tiles.push(this.tile(x, z));
        }
      }
    }
    return tiles;
  }
}

/** Where a tile is, in tiles. It lasts until the system returns. */
@unmanaged
export class TilePlace {
  readonly x!: i32;
  readonly z!: i32;

  /** Equal for the same place in any field. */
  get key(): i32 {
    return Tile.keyOf(this.x, this.z);
  }
}

/** A copy of 16 by 16 cells, numbered with x varying fastest. It lasts until the system returns. */
@unmanaged
export class Tile {
  /** The cells along one side. */
  static readonly SIDE: i32 = SIDE;
  /** The cells in a tile. */
  static readonly CELLS: i32 = CELLS;

  /** The one that it is a copy from. */
  field!: Field;
  /** In tiles, not metres. */
  x!: i32;
  z!: i32;
  /** @internal */
  cells!: usize;

  /** One number for a tile's x and z, so that it can be the key of a `Map` or a `Set`. */
  static keyOf(x: i32, z: i32): i32 {
    return (z << 16) + x;
  }

  /** A cell is from 0 to 255. */
  @inline get(cell: i32): f32 {
    return load<f32>(this.addressOf(cell));
  }

  /** Changes the copy. `save` writes it back. */
  @inline set(cell: i32, value: f32): void {
    store<f32>(this.addressOf(cell), value);
  }

  /** Sets every cell of the copy. */
  fill(value: f32): void {
    for (let cell = 0; cell < CELLS; cell++) store<f32>(this.cells + 4 * cell, value);
  }

  /** Sets a line of cells from north to south. The cell at its head has the column's number. */
  setColumn(column: i32, value: f32): void {
    for (let cell = column; cell < CELLS; cell += SIDE) this.set(cell, value);
  }

  /** The middle of a cell, at a height of 0. */
  centreOf(cell: i32): Vec3 {
    const column = (this.x * SIDE + (cell % SIDE)) as f32;
    const row = (this.z * SIDE + cell / SIDE) as f32;
    return new Vec3((column + 0.5) * this.field.cellM, 0, (row + 0.5) * this.field.cellM);
  }

  /** Writes it back; for the provider. False if it is new and the mod has no tiles to spare. */
  save(): bool {
    return host.fieldsWriteTile(this.field.handle, this.x, this.z, this.cells, CELLS);
  }

  /** Returns its cells to the field's background; for the provider. */
  clear(): void {
    host.fieldsClearTile(this.field.handle, this.x, this.z);
  }

  @inline private addressOf(cell: i32): usize {
    if ((cell as u32) >= (CELLS as u32)) throw new RangeError("A tile's cells are 0 to 255.");
    return this.cells + 4 * cell;
  }
}
