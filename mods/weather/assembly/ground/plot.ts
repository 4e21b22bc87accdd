import { Tile, TilePlace } from "modyard/sdk";
import { Fields } from "../generated";
import { Elements } from "./elements";
import { Patch } from "./patch";

/** Weathers one tile of ground cell by cell, and lets it go once it is all like the open ground. */
export function weatherPlot(place: TilePlace, open: Patch, elements: Elements, hours: f32): void {
  const heat = Fields.heat.tile(place.x, place.z);
  const wet = Fields.wet.tile(place.x, place.z);
  const puddle = Fields.puddle.tile(place.x, place.z);
  const snow = Fields.snowDepth.tile(place.x, place.z);
  const cover = Fields.snowCover.tile(place.x, place.z);
  const ice = Fields.ice.tile(place.x, place.z);

  const before = new Patch();
  const after = new Patch();
  let isOrdinary = true;
  let heatC: f32 = -1;
  for (let cell = 0; cell < Tile.CELLS; cell++) {
    // Most cells are just as the one before was, and so turn out as it did.
    const isAsBefore = before.is(wet.get(cell), puddle.get(cell), snow.get(cell), ice.get(cell));
    if (!isAsBefore || heat.get(cell) !== heatC) {
      heatC = heat.get(cell);
      before.set(wet.get(cell), puddle.get(cell), snow.get(cell), ice.get(cell));
      after.set(before.wet, before.puddleMm, before.snowM, before.ice);
      after.weather(elements, heatC, hours);
      // Heat works slowly, so a warm cell is kept before it has had time to differ.
      if ((heatC > 1 && !open.isBare) || !after.isLike(open)) isOrdinary = false;
    }
    wet.set(cell, after.wet);
    puddle.set(cell, after.puddleMm);
    snow.set(cell, after.snowM);
    cover.set(cell, after.snowCover);
    ice.set(cell, after.ice);
  }

  const tiles = [wet, puddle, snow, cover, ice];
  for (let index = 0; index < tiles.length; index++) {
    if (isOrdinary) tiles[index].clear();
    else tiles[index].save();
  }
}
