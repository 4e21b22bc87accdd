import { Entity } from "modyard/sdk";
import { announce } from "./announce";
import { Areas, Breakables, Breakers, Electrics, Pickups } from "./generated";
import { solve } from "./grid/flow";
import { Grid } from "./grid/grid";

let known: Grid | null = null;

export function supply(
  things: Electrics,
  areas: Areas,
  breakables: Breakables,
  breakers: Breakers,
  pickups: Pickups,
): void {
  const last = known;
  const grid = last && last.follow(things, areas) ? (last as Grid) : Grid.read(things, areas);
  known = grid;

  while (breakables.next()) if (breakables.hp === 0) putOutOfAction(grid, breakables.entity);
  while (breakers.next()) if (breakers.trippedS > 0) putOutOfAction(grid, breakers.entity);
  solve(grid, pickups);
  grid.map.show(grid.nodes);

  const nodes = grid.nodes;
  let hasNews = false;
  for (let position = 0; things.next(); position++) {
    if (nodes.at(position).isIdle) continue;
    things.level = nodes.at(position).level;
    things.on = things.level > 0;
    if (things.on !== things.wasOn) hasNews = true;
  }
  if (hasNews) announce(things, grid.runs);
}

function putOutOfAction(grid: Grid, entity: Entity): void {
  grid.nodes.at(grid.nodes.positionOf(entity)).isWorking = false;
}
