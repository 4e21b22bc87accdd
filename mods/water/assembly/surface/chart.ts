// Reads the bodies of water from their keyvalues, and keeps up with the tide and the wind.
import { approach, clamp, Entity, keyvalues, limit, Quat, Quota, Vec3 } from "modyard/sdk";
import { Basin, Charted, Fields, Sea, Uncharted } from "../generated";
import { firstInTurn } from "../turns";
import { downstreamOf, Water } from "./water";

/** Of each mod's, in a run. */
const MOST_NEW: i32 = 16;
const LONGEST_M: f32 = 40_000;
/** However fast the world's time runs, so that nothing is thrown from the water or left in the air. */
const FASTEST_RISE_MS: f32 = 1;
const FASTEST_TIDE_MH: f32 = 5;
/** Waves take about this long to build, so gusts pass them by. */
const WAVE_LAG_S: f32 = 10;

export function chart(uncharted: Uncharted, charted: Charted, dt: f32): void {
  if (uncharted.length > 0) {
    const quota = new Quota(MOST_NEW);
    while (uncharted.next()) {
      if (quota.take(uncharted.entity)) survey(uncharted.entity, uncharted.rotation);
    }
  }
  if (charted.length === 0) return;
  // An overlay can change a placement at any time.
  const due = charted.at(firstInTurn(charted.length, 1, dt));
  survey(due.entity, due.rotation);
  setBackgrounds(charted);
  followElements(dt);
}

function survey(body: Entity, rotation: Quat): void {
  const given = keyvalues.vector(body, "size");
  const size = new Vec3(extent(given.x), extent(given.y), extent(given.z));
  const basin = Basin.addTo(body);
  basin.size = size;
  basin.reachM = Mathf.hypot(size.x, size.z) / 2;
  basin.downstream = downstreamOf(rotation);
  basin.flowMs = clamp(keyvalues.number(body, "flowMs"), 0, 10);
  basin.tideM = clamp(keyvalues.number(body, "tideM"), 0, 20);
}

function extent(metres: f32): f32 {
  return min(abs(metres), LONGEST_M);
}

function followElements(dt: f32): void {
  const sea = Sea.world;
  sea.tideM = approach(sea.tideM, Fields.tide.background, FASTEST_RISE_MS * dt);
  sea.tideMh = limit(Fields.tideRate.background, FASTEST_TIDE_MH);
  sea.windEastMs += ((Fields.windEast.background - sea.windEastMs) * dt) / WAVE_LAG_S;
  sea.windSouthMs += ((Fields.windSouth.background - sea.windSouthMs) * dt) / WAVE_LAG_S;
}

/** They are those of the oldest water, which is the base world's if it has any. */
function setBackgrounds(basins: Charted): void {
  let oldestRow = 0;
  let oldestId = u32.MAX_VALUE;
  for (let row = 0; row < basins.length; row++) {
    const id = basins.at(row).entity.id;
    if (id < oldestId) oldestRow = row;
    oldestId = min(oldestId, id);
  }
  const water = new Water();
  const oldest = basins.at(oldestRow);
  water.become(oldest);
  Fields.waterRise.background = water.riseOf(oldest);
  Fields.waveHeight.background = water.waveM;
  Fields.flowEast.background = water.flowEastMs;
  Fields.flowSouth.background = water.flowSouthMs;
}
