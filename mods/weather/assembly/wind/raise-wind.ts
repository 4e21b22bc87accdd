import { Vec3, world } from "modyard/sdk";
import { Moment } from "../air/moment";
import { AIR_MASSES } from "../climate/air-masses";
import { Ask } from "../dice";
import { Chain, Fields } from "../generated";

const RAD_PER_DEGREE: f32 = Mathf.PI / 180;
const EAST_RAD: f32 = Mathf.PI / 2;
/** A gust is up to this much more than the mean, and a lull as much less. */
const GUSTINESS: f32 = 0.5;
const TICKS_PER_GUST: f64 = 180;

/** The wind that heaps the North Sea against this coast comes from here. */
const ONSHORE_RAD: f32 = Mathf.PI / 4;
/** For the square of the wind's speed. A gale from there adds about a metre. */
const SURGE_M: f32 = 0.0028;
const SURGE_LAG_H: f32 = 4;

export function raiseWind(chain: Chain, now: Moment): void {
  const fromRad = veer(chain, now);
  const meanMs =
    now.blend(now.last.windMs, now.next.windMs) * (1 + now.variation(Ask.WindSpeed, 5) / 4);

  // Gusts keep to the time of play, whatever the clock does.
  const gusts = world.tick() / TICKS_PER_GUST;
  const speedMs = meanMs * (1 + GUSTINESS * now.dice.wander(Ask.Gust, gusts));
  const bearingRad = fromRad + 0.2 * now.dice.wander(Ask.GustBearing, gusts);
  Fields.windEast.background = -speedMs * Mathf.sin(bearingRad);
  Fields.windSouth.background = speedMs * Mathf.cos(bearingRad);

  // An offshore wind has little sea to work on.
  const onshore = Mathf.cos(fromRad - ONSHORE_RAD);
  const surgeM = SURGE_M * meanMs * meanMs * (onshore > 0 ? onshore : onshore / 4);
  Fields.surge.background += (surgeM - Fields.surge.background) * now.settled(SURGE_LAG_H);
}

/** Turns the wind, by the shorter way, towards the air mass's. The haar comes on a sudden easterly. */
function veer(chain: Chain, now: Moment): f32 {
  const isHaar = now.next.name === "haar";
  const usualRad = AIR_MASSES[chain.airMass].fromDegrees * RAD_PER_DEGREE;
  const wantedRad = isHaar ? EAST_RAD : usualRad + 0.6 * now.variation(Ask.WindBearing, 9);
  const fromRad = chain.windFromRad;
  const turnRad = shortest(wantedRad - fromRad) * now.settled(isHaar ? 0.1 : 3);
  chain.windFromRad = shortest(fromRad + turnRad);
  return fromRad + turnRad;
}

function shortest(angleRad: f32): f32 {
  return angleRad - 2 * Mathf.PI * Mathf.round(angleRad / (2 * Mathf.PI));
}

/** The wind 10 m above open ground. */
export function openWind(): Vec3 {
  return new Vec3(Fields.windEast.background, 0, Fields.windSouth.background);
}
