// Rains each running hydrant's water on a circle of ground, and spreads a puddle from there.
import { clamp, Entity, Quota, Tile, Vec3 } from "modyard/sdk";
import { Fields, Hydrants, Jet } from "../generated";
import { firstInTurn } from "../turns";
import { burstIfDown, isPlumbedIn, setOpen } from "./turn-valves";

const FLOW_LS: f32 = 10;
/** An open one throws its water ahead of it. A burst one throws it straight up, and wider. */
const THROW_M: f32 = 4;
const OPEN_RADIUS_M: f32 = 5;
const BURST_RADIUS_M: f32 = 7;
/** Then the main is turned off. */
const BURST_S: f32 = 180;
const HEAVIEST_MMH: f32 = 1000;
const PUDDLE_MM: f32 = 2;
const NARROWEST_M: f32 = 3;
const WIDEST_M: f32 = 10;
/** The most that `puddle` takes in one cell at a time. */
const DROP_MM: f32 = 0.1;
/** Steps that never repeat, and so cover a disc evenly. */
const GOLDEN_RAD: f64 = 2.399963;
const RADIAL_STEP: f64 = 0.754878;
/** Of each mod's, and in all. The rest have no pressure. */
const MOST_EACH: i32 = 8;
const MOST_JETS: i32 = 32;
/** A joint can break with no damage done, so so many are looked over in each run. */
const GLANCES: i32 = 4;

export function spray(hydrants: Hydrants, dt: f32): void {
  Fields.spray.clear();
  const tiles = new Map<i32, Tile>();
  const quota = new Quota(MOST_EACH);
  let jets = 0;
  while (hydrants.next()) {
    if (!hydrants.isOpen) continue;
    if (jets < MOST_JETS && quota.take(hydrants.entity) && isPlumbedIn(hydrants.entity)) {
      jets++;
      run(hydrants, tiles, dt);
    } else if (Jet.isOn(hydrants.entity)) {
      Jet.removeFrom(hydrants.entity);
    }
  }
  const sprayed = tiles.values();
  for (let index = 0; index < sprayed.length; index++) sprayed[index].save();

  const first = firstInTurn(hydrants.length, GLANCES, dt);
  for (let turn = 0; turn < min(hydrants.length, GLANCES); turn++)
    burstIfDown(hydrants.at((first + turn) % hydrants.length).entity);
}

function run(hydrant: Hydrants, tiles: Map<i32, Tile>, dt: f32): void {
  const jet = Jet.addTo(hydrant.entity);
  const runS = jet.runS + dt;
  jet.runS = runS;
  const throwM: f32 = hydrant.isBurst ? 0 : THROW_M;
  const middle = hydrant.position.addScaled(hydrant.rotation.rotate(Vec3.FORWARD), throwM);
  rainOn(tiles, middle, hydrant.isBurst ? BURST_RADIUS_M : OPEN_RADIUS_M);
  spreadPuddle(hydrant.entity, middle, runS, dt);
  if (hydrant.isBurst && runS >= BURST_S) setOpen(hydrant.entity, false);
}

function rainOn(tiles: Map<i32, Tile>, middle: Vec3, radiusM: f32): void {
  const cellM = Fields.spray.cellM;
  const mmH = (FLOW_LS * 3600) / (Mathf.PI * radiusM * radiusM);
  const west = floor((middle.x - radiusM) / cellM) as i32;
  const north = floor((middle.z - radiusM) / cellM) as i32;
  for (let z = north; (z as f32) * cellM < middle.z + radiusM; z++) {
    for (let x = west; (x as f32) * cellM < middle.x + radiusM; x++) {
      const eastM = ((x as f32) + 0.5) * cellM - middle.x;
      const southM = ((z as f32) + 0.5) * cellM - middle.z;
      if (eastM * eastM + southM * southM <= radiusM * radiusM) addTo(tiles, x, z, mmH);
    }
  }
}

/** `x` and `z` count cells. A tile has 16 each way, and shifting rounds down where dividing would not. */
function addTo(tiles: Map<i32, Tile>, x: i32, z: i32, mmH: f32): void {
  const tile = tileAt(tiles, x >> 4, z >> 4);
  const cell = (z & 15) * Tile.SIDE + (x & 15);
  tile.set(cell, min(tile.get(cell) + mmH, HEAVIEST_MMH));
}

function tileAt(tiles: Map<i32, Tile>, x: i32, z: i32): Tile {
  const key = Tile.keyOf(x, z);
  if (!tiles.has(key)) {
    const dry = Fields.spray.tile(x, z);
    dry.fill(0);
    tiles.set(key, dry);
  }
  return tiles.get(key);
}

/** A litre is a millimetre on a square metre. */
function spreadPuddle(hydrant: Entity, middle: Vec3, runS: f32, dt: f32): void {
  const spreadM = Mathf.sqrt((FLOW_LS * runS) / (Mathf.PI * PUDDLE_MM));
  const radiusM = clamp(spreadM, NARROWEST_M, WIDEST_M);
  const dropsPerS = FLOW_LS / (DROP_MM * Fields.puddle.cellM * Fields.puddle.cellM);
  const first = Math.round(runS * dropsPerS);
  for (let drop = first; drop < first + Math.round(dt * dropsPerS); drop++) {
    const outM = radiusM * (Math.sqrt((drop * RADIAL_STEP) % 1) as f32);
    const angle = ((drop * GOLDEN_RAD) % (2 * Math.PI)) as f32;
    const at = middle.addScaled(new Vec3(Mathf.cos(angle), 0, Mathf.sin(angle)), outM);
    Fields.puddle.contribute(hydrant, at, DROP_MM);
  }
}
