import { limit, Quat, Vec3 } from "modyard/sdk";
import { Sea } from "../generated";

export const GRAVITY_MS2: f32 = 9.81;
export const NO_WATER_M: f32 = -1000;
/** The current upstream for each metre an hour that the tide rises. An estimate for the Tyne. */
const STREAM_MS_PER_MH: f32 = 0.6;
/** Waves grow with the wind and with the root of the distance that it has blown over them. */
const WAVE_GROWTH: f32 = 0.0016;
const LONGEST_FETCH_M: f32 = 1000;

/** One body of water as it stands now. It is filled in afresh from the row of any query of basins. */
export class Water {
  levelM: f32 = NO_WATER_M;
  flowEastMs: f32 = 0;
  flowSouthMs: f32 = 0;
  waveM: f32 = 0;

  private readonly tideM: f32 = Sea.world.tideM;
  private readonly tideMh: f32 = Sea.world.tideMh;
  private readonly windMs: f32 = Mathf.hypot(Sea.world.windEastMs, Sea.world.windSouthMs);

  get exists(): bool {
    return this.levelM !== NO_WATER_M;
  }

  get flow(): Vec3 {
    return new Vec3(this.flowEastMs, 0, this.flowSouthMs);
  }

  /** Above its mean level. */
  riseOf<Basins>(basin: Basins): f32 {
    return limit(this.tideM, basin.tideM);
  }

  become<Basins>(basin: Basins): void {
    this.levelM = basin.positionY + this.riseOf(basin);
    const upstreamMs: f32 = basin.tideM > 0 ? STREAM_MS_PER_MH * this.tideMh : 0;
    this.flowEastMs = basin.downstreamX * (basin.flowMs - upstreamMs);
    this.flowSouthMs = basin.downstreamZ * (basin.flowMs - upstreamMs);
    const fetchM = min<f32>(max(basin.sizeX, basin.sizeZ), LONGEST_FETCH_M);
    this.waveM = WAVE_GROWTH * this.windMs * Mathf.sqrt(fetchM / GRAVITY_MS2);
  }

  /** Becomes the water at a point or under it. Where several overlap the highest counts, and then the oldest. */
  find<Basins>(basins: Basins, at: Vec3): void {
    this.levelM = NO_WATER_M;
    this.flowEastMs = this.flowSouthMs = this.waveM = 0;
    while (basins.next()) {
      if (abs(basins.positionX - at.x) > basins.reachM) continue;
      if (at.y < basins.positionY - basins.sizeY || !covers(basins, at.x, at.z, 0)) continue;
      if (basins.positionY + this.riseOf(basins) > this.levelM) this.become(basins);
    }
  }
}

/** Seen from above, with a margin all round. */
export function covers<Basins>(basin: Basins, x: f32, z: f32, marginM: f32): bool {
  const eastM = x - basin.positionX;
  const southM = z - basin.positionZ;
  const alongM = eastM * basin.downstreamX + southM * basin.downstreamZ;
  const acrossM = eastM * basin.downstreamZ - southM * basin.downstreamX;
  return abs(alongM) <= basin.sizeZ / 2 + marginM && abs(acrossM) <= basin.sizeX / 2 + marginM;
}

export function downstreamOf(rotation: Quat): Vec3 {
  const ahead = rotation.rotate(Vec3.FORWARD);
  const level = new Vec3(ahead.x, 0, ahead.z);
  return level.length > 0.01 ? level.normalised() : Vec3.FORWARD;
}
