// From the fields to the colours of the sky and its light. A bright overcast sky is about 1.
import { Color, MathUtils, Vector3 } from "three";
import type { FieldValues } from "../../../runtime/frames/shown-fields.ts";

const { clamp, inverseLerp, lerp, smoothstep } = MathUtils;

type Rgb = [number, number, number];

export interface Palette {
  towardsSun: Vector3;
  towardsMoon: Vector3;
  /** Of the sun or, once that has set, the moon. */
  towardsLight: Vector3;
  directLight: Color;
  skylight: Color;
  underfoot: Color;
  zenith: Color;
  horizon: Color;
  sunGlow: Color;
  thinCloud: Color;
  thickCloud: Color;
  /** From 0 by day to 1 at night. */
  darkness: number;
  starlight: number;
  /** For haze that thickens with the square of distance. */
  hazePerM: number;
}

/** The eye adapts, so that a night which is ten million times darker than noon can be played in. */
const LOG_LUX = [-3, -0.6, 0.5, 1.85, 2.9, 3.6, 4];
const BRIGHTNESS = [0.17, 0.19, 0.23, 0.34, 0.55, 0.85, 1];

/** Each colour is given for each of these altitudes of the sun, before brightness. */
const SUN_DEG = [-15, -7, -1, 5, 18];
const HUES = {
  zenith: [
    [0.035, 0.06, 0.16],
    [0.07, 0.15, 0.55],
    [0.13, 0.24, 0.6],
    [0.13, 0.27, 0.62],
    [0.09, 0.25, 0.7],
  ],
  horizon: [
    [0.17, 0.21, 0.36],
    [0.28, 0.34, 0.66],
    [0.5, 0.42, 0.56],
    [0.6, 0.56, 0.6],
    [0.52, 0.66, 0.86],
  ],
  sunGlow: [
    [0, 0, 0],
    [0.9, 0.33, 0],
    [2, 0.6, -0.2],
    [1.3, 0.5, -0.15],
    [0.2, 0.15, 0.04],
  ],
  skylight: [
    [0.6, 0.8, 1.35],
    [0.62, 0.76, 1.25],
    [0.74, 0.7, 0.92],
    [0.56, 0.58, 0.74],
    [0.5, 0.6, 0.8],
  ],
  sunlight: [
    [0, 0, 0],
    [0, 0, 0],
    [1, 0.3, 0.08],
    [1, 0.58, 0.28],
    [1, 0.87, 0.7],
  ],
  thinCloud: [
    [0.3, 0.32, 0.44],
    [0.42, 0.38, 0.6],
    [1.05, 0.6, 0.55],
    [1.05, 0.85, 0.74],
    [0.92, 0.94, 0.98],
  ],
  thickCloud: [
    [0.13, 0.14, 0.22],
    [0.13, 0.16, 0.33],
    [0.22, 0.21, 0.36],
    [0.25, 0.26, 0.37],
    [0.23, 0.29, 0.39],
  ],
  overcast: [
    [0.25, 0.27, 0.38],
    [0.32, 0.38, 0.62],
    [0.5, 0.5, 0.64],
    [0.58, 0.6, 0.68],
    [0.58, 0.64, 0.72],
  ],
} satisfies Record<string, Rgb[]>;

const OVERCAST_SKYLIGHT = new Color(0.74, 0.81, 0.92);
const MOONLIGHT = new Color(0.3, 0.4, 0.62);
const BARE_GROUND = new Color(0.35, 0.3, 0.23);
const SNOWY_GROUND = new Color(0.7, 0.7, 0.7);
/** On the clearest day. It hides the edge of what is drawn. */
export const LEAST_HAZE_PER_M = 0.0025;
const LEAST_VISIBILITY_M = 20;
/** Haze of this depth lets through a fiftieth of the light, which is how visibility is defined. */
const DEPTH_AT_VISIBILITY = 1.98;

/** The two stops that a value lies between, and how far along it is. */
function between(stops: number[], value: number): [low: number, high: number, share: number] {
  const high = clamp(stops.filter((stop) => stop < value).length, 1, stops.length - 1);
  return [high - 1, high, clamp(inverseLerp(stops[high - 1], stops[high], value), 0, 1)];
}

/** A bearing runs clockwise from north, which is -z. */
export function towards(altitudeRad: number, bearingRad: number): Vector3 {
  const level = Math.cos(altitudeRad);
  return new Vector3(
    level * Math.sin(bearingRad),
    Math.sin(altitudeRad),
    -level * Math.cos(bearingRad),
  );
}

function brightnessAt(logLux: number): number {
  const [low, high, share] = between(LOG_LUX, logLux);
  return lerp(BRIGHTNESS[low], BRIGHTNESS[high], share);
}

export function paletteFor(fields: FieldValues): Palette {
  const logLux = Math.log10(Math.max(fields.ambient_light, 1e-4));
  const sunDeg = MathUtils.radToDeg(fields.sun_altitude);
  const fog = 1 - smoothstep(fields.visibility, 300, 3000);
  const downpour = smoothstep(fields.rain + fields.snowfall, 0, 1.5);
  const murk = Math.max(fog, downpour);
  const overcast = Math.max(smoothstep(fields.cloud, 0.45, 0.95), fog);
  const brightness =
    brightnessAt(logLux) * (1 - 0.25 * smoothstep(fields.rain, 0, 6) * smoothstep(logLux, 1, 3));
  const [low, high, share] = between(SUN_DEG, sunDeg);
  const hue = (name: keyof typeof HUES): Color =>
    new Color(...HUES[name][low])
      .lerp(new Color(...HUES[name][high]), share)
      .multiplyScalar(brightness);

  const towardsSun = towards(fields.sun_altitude, fields.sun_azimuth);
  const towardsMoon = towards(fields.moon_altitude, fields.moon_azimuth);
  const isSunUp = sunDeg > -1;
  // Dry cloud lets enough through for soft shadows, which give the streets their form.
  const sunlight =
    smoothstep(sunDeg, -1, 2) * lerp(4.2, 2.3 * smoothstep(sunDeg, -5, 25), overcast);
  const moonlight =
    Math.sin(Math.PI * fields.moon_phase) ** 2 *
    smoothstep(fields.moon_altitude, 0, 0.2) *
    smoothstep(-sunDeg, 1, 8) *
    (1 - overcast);
  const directLight = isSunUp
    ? hue("sunlight").multiplyScalar(sunlight)
    : MOONLIGHT.clone().multiplyScalar(moonlight);

  const greyLight = OVERCAST_SKYLIGHT.clone().multiplyScalar(brightness);
  const skylight = hue("skylight").lerp(
    greyLight,
    overcast * lerp(0.35, 1, smoothstep(sunDeg, -6, 8)),
  );
  const ground = BARE_GROUND.clone().lerp(SNOWY_GROUND, fields.snow_cover);
  const horizon = hue("horizon").lerp(hue("overcast"), overcast);
  return {
    towardsSun,
    towardsMoon,
    towardsLight: isSunUp ? towardsSun : towardsMoon,
    directLight: directLight.multiplyScalar(1 - murk),
    skylight,
    underfoot: ground.multiply(skylight),
    zenith: hue("zenith"),
    horizon,
    sunGlow: hue("sunGlow").multiplyScalar((1 - 0.75 * overcast) * (1 - murk)),
    thinCloud: hue("thinCloud").lerp(horizon, 0.75 * murk),
    thickCloud: hue("thickCloud").lerp(horizon, 0.5 * (1 - overcast)),
    darkness: 1 - smoothstep(logLux, 1.2, 3.3),
    // A town's own light hides the faint stars.
    starlight: (1 - smoothstep(logLux, -1.5, 1.2)) * lerp(1, 0.55, fields.mains),
    hazePerM: Math.hypot(
      LEAST_HAZE_PER_M * (1 + 0.6 * downpour),
      DEPTH_AT_VISIBILITY / Math.max(fields.visibility, LEAST_VISIBILITY_M),
    ),
  };
}
