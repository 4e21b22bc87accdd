// Whatever is joined pools its supply. In a shortfall, everything gets the same share of its draw.
import { world } from "modyard/sdk";
import { Pickups } from "../generated";
import { Grid } from "./grid";
import { NO_DISTRICT, Node, NodeList, Nodes } from "./nodes";
import { Role } from "./spec";

/** With less than this share, a thing is off. */
const LEAST_LEVEL: f32 = 0.02;
/** In a new world, whoever moves the pickups has this long to say what they touch. */
const OPENING_TICKS: u32 = 20;

/** Sets every node's level. */
export function solve(grid: Grid, pickups: Pickups): void {
  const nodes = grid.nodes;
  join(grid.wired, grid.ends);
  loadConductors(nodes, pickups);
  pool(grid.wired);
  // Districts are settled before what is plugged into them, so none can hold itself up.
  drawOnMains(nodes, grid.plugs, false);
  const districts = grid.map.districts;
  for (let index = 0; index < districts.length; index++) {
    const node = nodes.at(districts[index].position);
    node.level = node.isWorking ? shareIn(node.root) : 0;
  }
  drawOnMains(nodes, grid.plugs, true);

  for (let position = 0; position < nodes.length; position++) {
    const node = nodes.at(position);
    if (!node.isWorking) node.level = 0;
    else node.level = node.isWired ? shareIn(node.root) : mainsAt(nodes, node);
  }
  feedPickups(nodes, pickups);
}

function join(wired: NodeList, ends: NodeList): void {
  for (let index = 0; index < wired.length; index++) {
    const node = wired.at(index);
    node.parent = node;
    node.pickupsW = 0;
    node.networkSupplyW = 0;
    node.networkDemandW = 0;
    node.networkMainsLevel = 0;
    node.networkHasDistrict = false;
  }
  for (let index = 0; index < ends.length; index += 2) {
    const a = ends.at(index);
    const b = ends.at(index + 1);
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

function pool(wired: NodeList): void {
  for (let index = 0; index < wired.length; index++) {
    const node = wired.at(index);
    const root = node.root;
    if (node.isDistrict) root.networkHasDistrict = true;
    if (!node.isWorking) continue;
    if (node.role === Role.Source) root.networkSupplyW += node.supplyW;
    else if (node.role === Role.Consumer) root.networkDemandW += node.drawW;
    else root.networkDemandW += min(node.pickupsW, node.supplyW);
  }
}

function shareIn(root: Node): f32 {
  if (root.networkSupplyW === 0) return root.networkMainsLevel;
  const share = min<f64>(root.networkSupplyW / root.networkDemandW, 1) as f32;
  return max(usable(share), root.networkMainsLevel);
}

/** The mains flow one way, and feel no load, so nothing that is plugged in can harm a district. */
function drawOnMains(nodes: Nodes, plugs: NodeList, inDistricts: bool): void {
  for (let index = 0; index < plugs.length; index++) {
    const plug = plugs.at(index);
    if (!plug.isWorking || (plug.district !== NO_DISTRICT) !== inDistricts) continue;
    const root = plug.root;
    if (inDistricts && root.networkHasDistrict) continue;
    root.networkMainsLevel = max(root.networkMainsLevel, mainsAt(nodes, plug));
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
