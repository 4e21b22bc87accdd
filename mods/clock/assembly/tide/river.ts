// How the tide changes on its way inland. The figures are estimates for the Tyne.
import { ramp } from "modyard/sdk";
import { Settings } from "../generated";

const LAG_H_PER_KM: f32 = 0.01;
const FADES_FROM_KM: f32 = 22;
const TIDAL_LIMIT_KM: f32 = 31;

function upriverKm(eastM: f32): f32 {
  return max(Settings.upriverKm - eastM / 1000, 0);
}

/** How long after the river's mouth a place has its tide. */
export function lagH(eastM: f32): f32 {
  return LAG_H_PER_KM * upriverKm(eastM);
}

/** The share of the sea's rise and fall that reaches it. */
export function reach(eastM: f32): f32 {
  return 1 - ramp(upriverKm(eastM), FADES_FROM_KM, TIDAL_LIMIT_KM);
}
