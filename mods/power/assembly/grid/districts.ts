// Which district supplies each cell of the `mains` field. Lamps and windows both go by this map.
import { Entity, keyvalues, log, Tile } from "modyard/sdk";
import { Fields } from "../generated";
import { NO_DISTRICT, Nodes } from "./nodes";

/** Each tile counts once for each district that covers some of it. */
const MOST_TILES: i32 = 96;
const LONGEST_M: f32 = 768;
/** The field is written again only when a district's level moves by this much, or to 0 or 1. */
const VISIBLE_CHANGE: f32 = 0.01;

/** The cell whose middle is the first at or past a coordinate. */
function cellFrom(metres: f32): i32 {
  return ceil(metres / Fields.mains.cellM - 0.5) as i32;
}

function tileOf(cell: i32): i32 {
  return floor((cell as f32) / (Tile.SIDE as f32)) as i32;
}

/** Its cells run from `west` and `north` up to, but not including, `east` and `south`. */
export class District {
  readonly west: i32;
  readonly east: i32;
  readonly north: i32;
  readonly south: i32;
  shownLevel: f32 = -1;

  constructor(
    readonly entity: Entity,
    readonly position: i32,
    x: f32,
    z: f32,
  ) {
    const halfWidthM = min(abs(keyvalues.number(entity, "widthM")), LONGEST_M) / 2;
    const halfLengthM = min(abs(keyvalues.number(entity, "lengthM")), LONGEST_M) / 2;
    this.west = cellFrom(x - halfWidthM);
    this.east = cellFrom(x + halfWidthM);
    this.north = cellFrom(z - halfLengthM);
    this.south = cellFrom(z + halfLengthM);
  }

  get tiles(): i32 {
    const across = tileOf(this.east - 1) - tileOf(this.west) + 1;
    return across * (tileOf(this.south - 1) - tileOf(this.north) + 1);
  }

  hasAreaOf(other: District): bool {
    const isAsWide = this.west === other.west && this.east === other.east;
    return isAsWide && this.north === other.north && this.south === other.south;
  }
}

/** For each of a tile's cells, the position of its district's node. */
class Sheet {
  readonly cells: StaticArray<i32> = new StaticArray<i32>(Tile.CELLS).fill(NO_DISTRICT);

  constructor(
    readonly x: i32,
    readonly z: i32,
  ) {}

  claim(district: District): void {
    const west = max(district.west - this.x * Tile.SIDE, 0);
    const east = min(district.east - this.x * Tile.SIDE, Tile.SIDE);
    const south = min(district.south - this.z * Tile.SIDE, Tile.SIDE);
    for (let row = max(district.north - this.z * Tile.SIDE, 0); row < south; row++) {
      for (let cell = row * Tile.SIDE + west; cell < row * Tile.SIDE + east; cell++) {
        if (this.cells[cell] === NO_DISTRICT) this.cells[cell] = district.position;
      }
    }
  }

  show(nodes: Nodes): void {
    const tile = Fields.mains.tile(this.x, this.z);
    let lowest: f32 = 1;
    for (let cell = 0; cell < Tile.CELLS; cell++) {
      const position = this.cells[cell];
      const level: f32 = position === NO_DISTRICT ? 1 : nodes.at(position).level;
      tile.set(cell, level);
      lowest = min(lowest, level);
    }
    if (lowest < 1) tile.save();
    else tile.clear();
  }
}

let hasComplained = false;

function complain(): void {
  if (!hasComplained)
    log(`Districts cover over ${MOST_TILES} tiles, so the newest supply nothing.`);
  hasComplained = true;
}

export class DistrictMap {
  private readonly sheets: Sheet[] = [];
  private readonly byKey: Map<i32, Sheet> = new Map();
  private readonly mapped: District[] = [];
  private lastKey: i32 = i32.MIN_VALUE;
  private lastSheet: Sheet | null = null;
  private isShown: bool = false;

  /** Where two overlap, the older wins, so a dead district cannot be laid over a working town. */
  constructor(readonly districts: District[]) {
    const oldestFirst = districts.slice().sort((a, b) => (a.entity.id < b.entity.id ? -1 : 1));
    let tilesLeft = MOST_TILES;
    for (let index = 0; index < oldestFirst.length; index++) {
      tilesLeft -= oldestFirst[index].tiles;
      if (tilesLeft < 0) break;
      this.add(oldestFirst[index]);
    }
    if (tilesLeft < 0) complain();
  }

  /** The position of the node whose district a point is in. */
  find(x: f32, z: f32): i32 {
    const cellM = Fields.mains.cellM;
    const column = floor(x / cellM) as i32;
    const row = floor(z / cellM) as i32;
    const key = Tile.keyOf(tileOf(column), tileOf(row));
    // Things that follow one another are mostly neighbours.
    if (key !== this.lastKey) this.lastSheet = this.byKey.has(key) ? this.byKey.get(key) : null;
    this.lastKey = key;
    const sheet = this.lastSheet;
    if (!sheet) return NO_DISTRICT;
    return sheet.cells[(row - sheet.z * Tile.SIDE) * Tile.SIDE + column - sheet.x * Tile.SIDE];
  }

  /** Keeps the field in step. It has tiles only where the supply is short. */
  show(nodes: Nodes): void {
    let hasChanged = !this.isShown;
    for (let index = 0; index < this.mapped.length; index++) {
      const district = this.mapped[index];
      const level = nodes.at(district.position).level;
      const isAtLimit = level === 0 || level === 1;
      if (abs(level - district.shownLevel) > (isAtLimit ? 0 : VISIBLE_CHANGE)) hasChanged = true;
    }
    if (!hasChanged) return;
    if (!this.isShown) Fields.mains.clear();
    this.isShown = true;
    for (let index = 0; index < this.mapped.length; index++) {
      this.mapped[index].shownLevel = nodes.at(this.mapped[index].position).level;
    }
    for (let index = 0; index < this.sheets.length; index++) this.sheets[index].show(nodes);
  }

  private add(district: District): void {
    this.mapped.push(district);
    for (let z = tileOf(district.north); z <= tileOf(district.south - 1); z++) {
      for (let x = tileOf(district.west); x <= tileOf(district.east - 1); x++) {
        const key = Tile.keyOf(x, z);
        if (!this.byKey.has(key)) {
          this.byKey.set(key, new Sheet(x, z));
          this.sheets.push(this.byKey.get(key));
        }
        this.byKey.get(key).claim(district);
      }
    }
  }
}
