// The fires that are burning, which decide whether another may start.
import { Entity, Quota, Vec3 } from "modyard/sdk";
import { Blazes } from "../generated";
import { fullSectionW, mostFlameFor } from "./flames";
import { middleOf } from "./sections";

export const FIRES_PER_OWNER: i32 = 48;
/** Fire spreads no further among one mod's things while those this near are good for so much heat. */
const AREA_RADIUS_M: f32 = 8;
const MOST_AREA_W: f32 = 30_000_000;
/** The `heat` field is flat, so this says how far a fire's own reaches above and below it. */
const HEAT_CLIMBS_M: f32 = 4;
const HEAT_CARRIES_M: f32 = 12;

class Fire {
  owner: u32 = 0;
  x: f32 = 0;
  y: f32 = 0;
  z: f32 = 0;
  halfHeightM: f32 = 0;
  /** What it is growing to, or has died down to. */
  powerW: f32 = 0;
}

export class Census {
  private readonly fires: Fire[] = [];
  private readonly quota: Quota = new Quota(FIRES_PER_OWNER);

  constructor(blazes: Blazes) {
    while (blazes.next()) if (isInFlames(blazes)) this.add(blazes);
  }

  hasRoomFor(entity: Entity): bool {
    return this.quota.takenBy(entity) < FIRES_PER_OWNER;
  }

  add(thing: Blazes): void {
    const middle = middleOf(thing);
    const fullW = fullSectionW(thing) * (thing.sections as f32);
    this.quota.take(thing.entity);
    this.fires.push({
      owner: thing.entity.owner,
      x: middle.x,
      y: middle.y,
      z: middle.z,
      halfHeightM: thing.heightM / 2,
      powerW: fullW * mostFlameFor(thing.fuelLeft),
    });
  }

  /** Whether heat may set light to a thing that is hot enough. */
  letsSpreadTo(thing: Blazes): bool {
    if (!this.hasRoomFor(thing.entity)) return false;
    const middle: Vec3 = middleOf(thing);
    const owner = thing.entity.owner;
    let areaW: f32 = 0;
    let isAnyNear = false;
    let isAnyLevel = false;
    for (let index = 0; index < this.fires.length; index++) {
      const fire = this.fires[index];
      const east = fire.x - middle.x;
      const south = fire.z - middle.z;
      const apartM = sqrt(east * east + south * south);
      if (apartM > HEAT_CARRIES_M) continue;
      const gapM = abs(fire.y - middle.y) - fire.halfHeightM - thing.heightM / 2;
      isAnyNear = true;
      if (gapM < HEAT_CLIMBS_M) isAnyLevel = true;
      if (fire.owner === owner && apartM < AREA_RADIUS_M) areaW += fire.powerW;
    }
    return areaW < MOST_AREA_W && (isAnyLevel || !isAnyNear);
  }
}

export function isInFlames(thing: Blazes): bool {
  const flames = thing.flames;
  for (let section = 0; section < thing.sections; section++) {
    if (flames.get(section) > 0) return true;
  }
  return false;
}
