// Estimates of the light on level, open ground. Altitudes are in degrees.
import { ramp } from "modyard/sdk";
import { cos, sin } from "./orbits";

/** A clear sky, from starlight through the three twilights to the sun overhead. */
const SUN_ALTITUDES: f32[] = [-18, -12, -6, -3, 0, 5, 10, 20, 40, 60, 90];
const CLEAR_LUX: f32[] = [
  0.001, 0.008, 3.4, 70, 750, 4800, 11_000, 28_000, 70_000, 105_000, 125_000,
];
const FULL_MOON_LUX: f64 = 0.27;

export function daylightLux(sunAltitude: f64): f32 {
  let above = 1;
  while (above < SUN_ALTITUDES.length - 1 && SUN_ALTITUDES[above] < sunAltitude) above++;
  const share = ramp(sunAltitude as f32, SUN_ALTITUDES[above - 1], SUN_ALTITUDES[above]);
  return CLEAR_LUX[above - 1] * Mathf.pow(CLEAR_LUX[above] / CLEAR_LUX[above - 1], share);
}

/** Long shadows on the moon make a half moon about an eighth as bright as a full one. */
export function moonlightLux(moonAltitude: f64, degreesFromSun: f64): f32 {
  const lit = (1 - cos(degreesFromSun)) / 2;
  return (FULL_MOON_LUX * lit * lit * lit * max(sin(moonAltitude), 0)) as f32;
}

export function sunshineWm2(sunAltitude: f64): f32 {
  return max(910 * sin(sunAltitude) - 30, 0) as f32;
}

/** Broken cloud takes little away, and a full sheet three quarters. */
export function throughCloud(cloud: f32): f32 {
  return 1 - 0.75 * cloud * cloud * cloud;
}
