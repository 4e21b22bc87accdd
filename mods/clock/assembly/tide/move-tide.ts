import { Tile } from "modyard/sdk";
import { Calendar, Fields, Memo, MemoStream, OnTideHigh, OnTideLow } from "../generated";
import { HOUR_S } from "../time/local-time";
import { predictedM } from "./predictor";
import { lagH, reach } from "./river";

/** Further than this from any player, the river may have the level that it has at the origin. */
const DETAIL_M: f32 = 1000;

export function moveTide(): void {
  const atMouthS = Calendar.world.timeS - lagH(0) * HOUR_S;
  const beforeM = predictedM(atMouthS - 30);
  const afterM = predictedM(atMouthS + 30);
  const heightM = (((beforeM + afterM) / 2) as f32) + Fields.surge.background;
  const rateMh = (60 * (afterM - beforeM)) as f32;

  Fields.tide.background = reach(0) * heightM;
  Fields.tideRate.background = reach(0) * rateMh;
  slopeRiver(heightM, rateMh);
  if (reach(0) > 0) announce(rateMh > 0 ? MemoStream.Flood : MemoStream.Ebb, reach(0) * heightM);
}

/** Upriver, the water stands where it stood downriver a moment ago. */
function slopeRiver(heightM: f32, rateMh: f32): void {
  Fields.tide.clear();
  const tiles = Fields.tide.tilesNearPlayers(DETAIL_M);
  for (let index = 0; index < tiles.length; index++) {
    const tile = tiles[index];
    for (let column = 0; column < Tile.SIDE; column++) {
      const eastM = tile.centreOf(column).x;
      tile.setColumn(column, reach(eastM) * (heightM - rateMh * (lagH(eastM) - lagH(0))));
    }
    tile.save();
  }
}

function announce(stream: MemoStream, heightM: f32): void {
  const before = Memo.world.stream;
  if (stream === before) return;
  Memo.world.stream = stream;
  if (before === MemoStream.Flood) OnTideHigh.raise(heightM);
  if (before === MemoStream.Ebb) OnTideLow.raise(heightM);
}
