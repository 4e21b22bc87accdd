import { Fields } from "../generated";
import { ZERO_C_K } from "../radiation";

/** What rising air carries off from a cell in a calm, and what each m/s of wind adds. */
const CALM_WM2K: f32 = 15;
const WINDY_WM2K_PER_MS: f32 = 0.5;
/** What a cell trades with each neighbour by mixing, and what each m/s adds towards the lee. */
const MIXING_WM2K: f32 = 12;
const LEANING_WM2K_PER_MS: f32 = 1.5;
/** Past this, flames lie no flatter. */
const MOST_WIND_MS: f32 = 30;

/** How the open air carries heat away from a cell, and from one cell to the next. */
export class Air {
  readonly kelvin: f32 = max<f32>(Fields.airTemp.background + ZERO_C_K, 1);
  readonly rainMmH: f32 = Fields.rain.background;
  readonly fromWestWm2K: f32;
  readonly fromEastWm2K: f32;
  readonly fromNorthWm2K: f32;
  readonly fromSouthWm2K: f32;
  /** To the sky and to all four neighbours. */
  readonly lossWm2K: f32;

  constructor() {
    const eastMs = Fields.windEast.background;
    const southMs = Fields.windSouth.background;
    const speedMs = min(Mathf.hypot(eastMs, southMs), MOST_WIND_MS);
    const west = mixingWm2K(eastMs);
    const east = mixingWm2K(-eastMs);
    const north = mixingWm2K(southMs);
    const south = mixingWm2K(-southMs);
    this.fromWestWm2K = west;
    this.fromEastWm2K = east;
    this.fromNorthWm2K = north;
    this.fromSouthWm2K = south;
    this.lossWm2K = CALM_WM2K + WINDY_WM2K_PER_MS * speedMs + west + east + north + south;
  }
}

function mixingWm2K(windMs: f32): f32 {
  return MIXING_WM2K + LEANING_WM2K_PER_MS * min(max<f32>(windMs, 0), MOST_WIND_MS);
}
