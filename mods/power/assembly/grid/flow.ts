// Whatever is joined pools its supply. In a shortfall, everything gets the same share of its draw.
import { world } from "modyard/sdk";
import { Pickups } from "../generated";
import { Grid } from "./grid";
import { NO_DISTRICT, Node, Nodes } from "./nodes";
import { Role } from "./spec";

/** With less than this share, a thing is off. */
const LEAST_LEVEL: f32 = 0.02;
/** In a new world, whoever moves the pickups has this long to say what they touch. */
const OPENING_TICKS: u32 = 20;

/** Sets every node's level. */
export function solve(grid: Grid, pickups: Pickups): void {
  join(grid);
  loadConductors(grid.nodes, pickups);
  pool(grid.wired);
  // Districts are settled before what is plugged into them, so none can hold itself up.
  settle(grid.wired);
  drawOnMains(grid);
  settle(grid.wired);

  const nodes = grid.nodes;
  for (let position = 0; position < nodes.length; position++) {
    const node = nodes.at(position);
    if (!node.isWired) node.level = node.isWorking ? mainsAt(nodes, node) : 0;
  }
  feedPickups(nodes, pickups);
}

function join(grid: Grid): void {
  for (let index = 0; index < grid.wired.length; index++) {
    const node = grid.wired[index];
    node.parent = node;
    node.pickupsW = 0;
    node.networkSupplyW = 0;
    node.networkDemandW = 0;
    node.networkLevel = 0;
    node.networkHasDistrict = false;
  }
  for (let index = 0; index < grid.ends.length; index += 2) {
    const a = grid.ends[index];
    const b = grid.ends[index + 1];
    if (a.conducts && b.conducts) b.root.parent = a.root;
  }
}

/** -1 unless it is touching a conductor. */
function sectionOf(nodes: Nodes, pickup: Pickups): i32 {
  const position = nodes.positionOf(pickup.section);
  return position >= 0 && nodes.at(position).role === Role.Conductor ? position : -1;
}

function loadConductors(nodes: Nodes, pickups: Pickups): void {
  while (pickups.next()) {
    const car = nodes.at(nodes.positionOf(pickups.entity));
    const section = sectionOf(nodes, pickups);
    if (section >= 0 && car.isWorking) nodes.at(section).pickupsW += car.drawW * pickups.load;
  }
}

function pool(wired: Node[]): void {
  for (let index = 0; index < wired.length; index++) {
    const node = wired[index];
    const root = node.root;
    if (node.isDistrict) root.networkHasDistrict = true;
    if (!node.isWorking) continue;
    if (node.role === Role.Source) root.networkSupplyW += node.supplyW;
    else if (node.role === Role.Consumer) root.networkDemandW += node.drawW;
    else root.networkDemandW += min(node.pickupsW, node.supplyW);
    // Beyond every district, the mains never fail.
    if (node.isOnMains && node.district === NO_DISTRICT) root.networkLevel = 1;
  }
  for (let index = 0; index < wired.length; index++) {
    const node = wired[index];
    if (node.networkSupplyW === 0) continue;
    const share = min<f64>(node.networkSupplyW / node.networkDemandW, 1) as f32;
    node.networkLevel = max(node.networkLevel, share);
  }
}

function settle(wired: Node[]): void {
  for (let index = 0; index < wired.length; index++) {
    const node = wired[index];
    node.level = node.isWorking ? usable(node.root.networkLevel) : 0;
  }
}

/** The mains flow one way, and feel no load, so nothing that is plugged in can harm a district. */
function drawOnMains(grid: Grid): void {
  for (let index = 0; index < grid.wired.length; index++) {
    const node = grid.wired[index];
    if (!node.isOnMains || !node.isWorking || node.root.networkHasDistrict) continue;
    node.root.networkLevel = max(node.root.networkLevel, mainsAt(grid.nodes, node));
  }
}

function feedPickups(nodes: Nodes, pickups: Pickups): void {
  while (pickups.next()) {
    const car = nodes.at(nodes.positionOf(pickups.entity));
    const position = sectionOf(nodes, pickups);
    if (position < 0 && world.tick() < OPENING_TICKS) continue;
    // Others take their levels from these, so a pickup of their own must not change theirs.
    if (car.role === Role.Conductor || car.isDistrict) continue;
    car.level = 0;
    if (position < 0 || !car.isWorking) continue;
    const section = nodes.at(position);
    const share: f32 = section.pickupsW > section.supplyW ? section.supplyW / section.pickupsW : 1;
    car.level = usable(section.level * share);
  }
}

function mainsAt(nodes: Nodes, node: Node): f32 {
  return node.district === NO_DISTRICT ? 1 : nodes.at(node.district).level;
}

function usable(level: f32): f32 {
  return level < LEAST_LEVEL ? 0 : level;
}
