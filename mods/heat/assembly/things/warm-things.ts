// Each thing that carries `temperature` is one lump, which trades heat with the cell that it is in.
import { catalogue, clamp, Entity, lastRowOfOwner, Quota } from "modyard/sdk";
import { Buoyancy, Fields, HeatEmit, Things, ThingsRow, Wreck } from "../generated";
import { radiationWm2K, ZERO_C_K } from "../radiation";
import { Bulk, bulkOf, isKnown } from "./bulk";

const IN_AIR_WM2K: f32 = 15;
const IN_WATER_WM2K: f32 = 500;
const EMISSIVITY: f32 = 0.8;
const HOTTEST_C: f32 = 3000;
/** A thing this near to its surroundings is left as it is. */
const SETTLED_K: f32 = 0.25;
/** For each mod's things, each time that this runs. */
const THINGS_PER_OWNER: i32 = 128;
const NEW_CLASSES_PER_OWNER: i32 = 2;

export function warmThings(things: Things, dt: f32): void {
  const quota = new Quota(THINGS_PER_OWNER);
  const newClasses = new Quota(NEW_CLASSES_PER_OWNER);
  const airC = Fields.airTemp.background;
  for (let row = 0; row < things.length; row++) {
    const thing = things.at(row);
    if (!quota.take(thing.entity)) {
      row = lastRowOfOwner(things, row);
      continue;
    }
    const aroundC = airC + Fields.heat.sample(thing.position);
    const powerW = powerIn(thing.entity);
    if (powerW === 0 && abs(thing.celsius - aroundC) < SETTLED_K) continue;
    const entityClass = catalogue.classOf(thing.entity);
    if (!isKnown(entityClass) && !newClasses.take(thing.entity)) continue;
    trade(thing, bulkOf(entityClass), aroundC, powerW, dt);
  }
}

function powerIn(entity: Entity): f32 {
  return min<f32>(HeatEmit.of(entity).powerW + Wreck.of(entity).heatW, 1e12);
}

function trade(thing: ThingsRow, bulk: Bulk, aroundC: f32, powerW: f32, dt: f32): void {
  const radiatedWm2K = EMISSIVITY * radiationWm2K(thing.celsius + ZERO_C_K, aroundC + ZERO_C_K);
  const wettedWm2K = IN_WATER_WM2K * Buoyancy.of(thing.entity).submerged;
  const tradedWK = bulk.surfaceM2 * (IN_AIR_WM2K + radiatedWm2K + wettedWm2K);
  const changeK =
    (powerW + tradedWK * (aroundC - thing.celsius)) / (bulk.capacityJK / dt + tradedWK);
  thing.celsius = clamp(thing.celsius + changeK, -ZERO_C_K, HOTTEST_C);
}
