// The energy balance of each square metre of a cell, in kelvins above the open air. Losses are taken
// at the step's end, so a step of any length is stable and comes to the same steady state.
import { Floats, Tile } from "modyard/sdk";
import { Fields } from "../generated";
import { radiationWm2K } from "../radiation";
import { Air } from "./air";
import { Plot, Plots } from "./plots";
import { BORDERED, borderedIndex, borderedWarmth, NOTICED_K, spillOver } from "./surroundings";

/** That of 2.5 m of air. */
const CAPACITY_JM2K: f32 = 3000;
/** A flame's gases leave as hot as the cell, so no fire can take it further above the air than this. */
const FLAME_K: f32 = 1315;
/** The shares of a black body's radiation that go to the sky, and to each of four neighbours. */
const TO_SKY: f32 = 0.06;
const TO_NEIGHBOUR: f32 = 0.09;
/** To warm and boil 1 mm/h. Below `BOILING_K` it takes less, in proportion. */
const BOILS_WM2: f32 = 720;
const BOILING_K: f32 = 85;
const HOTTEST_K: f32 = 3000;
/** A cell that only this much reaches is left cold, which is what keeps most of a tile cheap. */
const TRACE_K: f32 = 0.2;

export function balancePlot(plots: Plots, plot: Plot, air: Air, seconds: f32): void {
  const tile = Fields.heat.tile(plot.x, plot.z);
  const flame = Fields.flame.tile(plot.x, plot.z);
  const spray = Fields.spray.tile(plot.x, plot.z);
  const warmth = borderedWarmth(plots, tile);
  const shone = Floats.zeros(warmth.length);
  const warmestK = shine(warmth, shone, air.kelvin);
  if (warmestK < NOTICED_K && !plot.hasSource) {
    tile.clear();
    return;
  }

  const watts = plot.watts;
  const cellM2 = Fields.heat.cellM * Fields.heat.cellM;
  const inertiaWm2K = CAPACITY_JM2K / seconds;
  for (let cell = 0; cell < Tile.CELLS; cell++) {
    const at = borderedIndex(cell);
    const ownK = warmth.get(at);
    const flameWm2 = flame.get(cell) * 1000;
    const sourceWm2 = watts ? flameWm2 + watts.get(cell) / cellM2 : flameWm2;
    const mixedWm2 =
      air.fromWestWm2K * warmth.get(at - 1) +
      air.fromEastWm2K * warmth.get(at + 1) +
      air.fromNorthWm2K * warmth.get(at - BORDERED) +
      air.fromSouthWm2K * warmth.get(at + BORDERED);
    if (ownK < TRACE_K && sourceWm2 + mixedWm2 < TRACE_K * air.lossWm2K) {
      tile.set(cell, 0);
      continue;
    }

    const shoneWm2 =
      shone.get(at - 1) + shone.get(at + 1) + shone.get(at - BORDERED) + shone.get(at + BORDERED);
    const radiatedWm2K = (TO_SKY + 4 * TO_NEIGHBOUR) * radiationWm2K(air.kelvin + ownK, air.kelvin);
    const boiledWm2K = (BOILS_WM2 * (air.rainMmH + spray.get(cell))) / max(ownK, BOILING_K);
    const lossWm2K = air.lossWm2K + radiatedWm2K + boiledWm2K + flameWm2 / FLAME_K;
    const gainWm2 = sourceWm2 + mixedWm2 + shoneWm2;
    tile.set(cell, min((inertiaWm2K * ownK + gainWm2) / (inertiaWm2K + lossWm2K), HOTTEST_K));
  }
  tile.save();
  spillOver(plots, plot, tile);
}

/** Fills `shone` with the W/m² that each cell radiates to a neighbour, and gives the greatest warmth. */
function shine(warmth: Floats, shone: Floats, airK: f32): f32 {
  let warmestK: f32 = 0;
  for (let at = 0; at < warmth.length; at++) {
    const ownK = warmth.get(at);
    if (ownK === 0) continue;
    shone.set(at, TO_NEIGHBOUR * radiationWm2K(airK + ownK, airK) * ownK);
    warmestK = max(warmestK, ownK);
  }
  return warmestK;
}
