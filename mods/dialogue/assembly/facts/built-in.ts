// The facts that `gatherFacts` gives of the world and the player. Authors choose all other names.
import { effort } from "../effort";
import { Term, textTerm } from "../term";

const NAMES: string[] = [
  "player.distanceM",
  "player.health",
  "player.speedMs",
  "world.air_temp",
  "world.ambient_light",
  "world.cloud",
  "world.heat",
  "world.ice",
  "world.language",
  "world.rain",
  "world.snow_cover",
  "world.snowfall",
  "world.sun_altitude",
  "world.sun_azimuth",
  "world.tide",
  "world.visibility",
  "world.weather",
  "world.wet",
  "world.wind",
];
const TERMS = NAMES.map<Term>((name: string): Term => textTerm(name));
const FUEL_TO_LOOK_UP = 1000;

/** Whether it is under `world.` or `player.`, and no such fact is ever known. */
export function isMisnamed(key: string, term: Term): bool {
  const initial = key.charCodeAt(0);
  if (initial !== "w".charCodeAt(0) && initial !== "p".charCodeAt(0)) return false;
  effort.add(FUEL_TO_LOOK_UP);
  return !TERMS.includes(term);
}

export function builtInFacts(): string {
  return NAMES.join(", ");
}
