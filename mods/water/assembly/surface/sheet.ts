import { clamp, Tile } from "modyard/sdk";
import { Fields, Published } from "../generated";
import { covers, NO_WATER_M, Water } from "./water";

const HIGHEST_M: f32 = 100_000;

/** One tile of each of the fields that describe the surface. It lasts for one call. */
export class Sheet {
  private readonly levels: Tile;
  private readonly waves: Tile;
  private readonly flowsEast: Tile;
  private readonly flowsSouth: Tile;

  constructor(x: i32, z: i32) {
    this.levels = Fields.waterLevel.tile(x, z);
    this.waves = Fields.waveHeight.tile(x, z);
    this.flowsEast = Fields.flowEast.tile(x, z);
    this.flowsSouth = Fields.flowSouth.tile(x, z);
  }

  drain(): void {
    this.eachTile((tile: Tile): void => tile.fill(tile.field.background));
  }

  /** Into the cells that it covers, unless they hold higher water. */
  pour(basin: Published): void {
    const water = new Water();
    water.become(basin);
    const levels = this.levels;
    const levelM = clamp(water.levelM, NO_WATER_M, HIGHEST_M);
    for (let cell = 0; cell < Tile.CELLS; cell++) {
      const at = levels.centreOf(cell);
      if (levels.get(cell) >= levelM || !covers(basin, at.x, at.z, 0)) continue;
      levels.set(cell, levelM);
      this.waves.set(cell, water.waveM);
      this.flowsEast.set(cell, water.flowEastMs);
      this.flowsSouth.set(cell, water.flowSouthMs);
    }
  }

  save(): void {
    this.eachTile((tile: Tile): void => {
      tile.save();
    });
  }

  clear(): void {
    this.eachTile((tile: Tile): void => tile.clear());
  }

  private eachTile(act: (tile: Tile) => void): void {
    act(this.levels);
    act(this.waves);
    act(this.flowsEast);
    act(this.flowsSouth);
  }
}
