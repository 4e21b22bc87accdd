import { Vec3 } from "modyard/sdk";

const AIR_KGM3: f32 = 1.225;

/** The ground slows the wind: at the height of a bin it has two thirds of its speed. */
export function windAt(heightM: f32, openWind: Vec3, exposure: f32): Vec3 {
  return openWind.scale(exposure * Mathf.pow(max<f32>(heightM, 0.2) / 10, 0.15));
}

/** In newtons, from the wind as the thing feels it. */
export function dragOn(dragAreaM2: f32, wind: Vec3): Vec3 {
  return wind.scale(0.5 * AIR_KGM3 * dragAreaM2 * wind.length);
}
