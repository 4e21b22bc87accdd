import { world } from "modyard/sdk";
import { Emitters, Engines, Fields } from "../generated";
import { Air } from "./air";
import { balancePlot } from "./balance";
import { Plot, Plots } from "./plots";

/** Tiles take turns, with longer steps, so that a run balances no more than these. */
const MOST_NEAR_SOURCES: i32 = 24;
const MOST_COOLING: i32 = 8;
const FEWEST_TURNS: i32 = 2;
/** Past this many, cooling tiles are let go at once, so that a roving source cannot use them all up. */
const MOST_KEPT_COOLING: i32 = 256;
const MOST_LET_GO: i32 = 256;

export function warmCells(emitters: Emitters, engines: Engines, dt: f32): void {
  const plots = Plots.survey(emitters, engines);
  if (plots.nearSources.length + plots.cooling.length === 0) return;
  letGoOfSurplus(plots.cooling);
  const air = new Air();
  balanceInTurn(plots, plots.nearSources, MOST_NEAR_SOURCES, air, dt);
  balanceInTurn(plots, plots.cooling, MOST_COOLING, air, dt);
}

function balanceInTurn(plots: Plots, some: Plot[], most: i32, air: Air, dt: f32): void {
  const turns = max(FEWEST_TURNS, (some.length + most - 1) / most);
  const run = world.tick() / (Mathf.round(60 * dt) as u32);
  for (let index = (run % turns) as i32; index < some.length; index += turns) {
    balancePlot(plots, some[index], air, dt * (turns as f32));
  }
}

function letGoOfSurplus(cooling: Plot[]): void {
  for (let done = 0; done < MOST_LET_GO && cooling.length > MOST_KEPT_COOLING; done++) {
    const plot = cooling.pop();
    Fields.heat.tile(plot.x, plot.z).clear();
  }
}
