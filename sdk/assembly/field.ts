import { Scratch } from "./boundary/scratch";
import { RESULT, resultLength, resultPointer } from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";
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
    host.fieldsTiles(this.handle, RESULT);
    const pairs = resultPointer();
    const tiles = new Array<Tile>(resultLength() / 2);
    for (let index = 0; index < tiles.length; index++) {
      tiles[index] = this.tile(load<i32>(pairs + 8 * index), load<i32>(pairs + 8 * index, 4));
    }
    return tiles;
  }
}

/** A copy of 16 by 16 cells, numbered with x varying fastest. It lasts until the system returns. */
@unmanaged
export class Tile {
  static readonly SIDE: i32 = SIDE;
  static readonly CELLS: i32 = CELLS;

  field!: Field;
  /** In tiles, not metres. */
  x!: i32;
  z!: i32;
  /** @internal */
  cells!: usize;

  @inline get(cell: i32): f32 {
    return load<f32>(this.addressOf(cell));
  }

  @inline set(cell: i32, value: f32): void {
    store<f32>(this.addressOf(cell), value);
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
