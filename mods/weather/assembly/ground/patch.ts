import { Elements, FILM_MM } from "./elements";

const MOST_PUDDLE_MM: f32 = 50;
const DRAINS_IN_H: f32 = 2;
/** The depth of snow that a millimetre of water makes. */
const SNOW_M_PER_MM: f32 = 0.01;
const COVERING_M: f32 = 0.02;
const MOST_SNOW_M: f32 = 2;
/** The water in sheet ice. */
const SHEET_MM: f32 = 0.2;
/** Lying snow is trodden into this share of sheet ice. */
const TRODDEN: f32 = 0.6;
const THAW_MMH_PER_C: f32 = 0.2;
/** A fire shines on the snow as well as warming the air over it. */
const FIRE_THAW_MMH_PER_C: f32 = 1.5;

/** One cell of ground, in the units of its fields. */
export class Patch {
  wet: f32 = 0;
  puddleMm: f32 = 0;
  snowM: f32 = 0;
  ice: f32 = 0;

  get snowCover(): f32 {
    return min<f32>(this.snowM / COVERING_M, 1);
  }

  get isBare(): bool {
    return this.wet + this.puddleMm + this.snowM + this.ice === 0;
  }

  set(wet: f32, puddleMm: f32, snowM: f32, ice: f32): void {
    this.wet = wet;
    this.puddleMm = puddleMm;
    this.snowM = snowM;
    this.ice = ice;
  }

  is(wet: f32, puddleMm: f32, snowM: f32, ice: f32): bool {
    return (
      this.wet === wet && this.puddleMm === puddleMm && this.snowM === snowM && this.ice === ice
    );
  }

  /** Near enough that nobody could tell them apart. */
  isLike(other: Patch): bool {
    const isAsWet = abs(this.wet - other.wet) < 0.002 && abs(this.puddleMm - other.puddleMm) < 0.01;
    return isAsWet && abs(this.snowM - other.snowM) < 0.001 && abs(this.ice - other.ice) < 0.02;
  }

  /** `heatC` is how much warmer than the air something nearby makes it. */
  weather(elements: Elements, heatC: f32, hours: f32): void {
    const surfaceC = elements.surfaceC + heatC;
    const warmthMmH = THAW_MMH_PER_C * elements.surfaceC + FIRE_THAW_MMH_PER_C * heatC;
    let waterMm = this.wet * FILM_MM + this.puddleMm + elements.rainMmH * hours;
    this.snowM = min(this.snowM + SNOW_M_PER_MM * elements.snowMmH * hours, MOST_SNOW_M);

    if (warmthMmH > 0) waterMm += this.thaw(warmthMmH * hours);
    else waterMm -= this.freeze(min(-warmthMmH * hours, waterMm));
    this.ice = max(this.ice, TRODDEN * this.snowCover);

    waterMm = max<f32>(waterMm - elements.dryingMmH(surfaceC) * hours, 0);
    const standingMm = max<f32>(waterMm - FILM_MM, 0);
    this.wet = min<f32>(waterMm / FILM_MM, 1);
    this.puddleMm = min<f32>(standingMm / (1 + hours / DRAINS_IN_H), MOST_PUDDLE_MM);
  }

  /** Melts up to so much, the snow first, and gives the water. */
  private thaw(mostMm: f32): f32 {
    const snowMm = min(this.snowM / SNOW_M_PER_MM, mostMm);
    const iceMm = min(this.ice * SHEET_MM, mostMm - snowMm);
    this.snowM = snowMm < mostMm ? 0 : max<f32>(this.snowM - snowMm * SNOW_M_PER_MM, 0);
    this.ice = iceMm < mostMm - snowMm ? 0 : max<f32>(this.ice - iceMm / SHEET_MM, 0);
    return snowMm + iceMm;
  }

  private freeze(waterMm: f32): f32 {
    this.ice = min<f32>(this.ice + waterMm / SHEET_MM, 1);
    return waterMm;
  }
}
