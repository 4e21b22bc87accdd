import { scenario } from "modyard/testing";

const ID = "weather";
const REGIMES = "clear fair overcast drizzle rain showers thunder gale fog haar".split(" ");
export const AIR = { maritime: 0, tropical: 1, polar: 2, continental: 3, arctic: 4 };

/** There is no clock, so it is always noon in June. Unless the settings say so, nothing changes. */
export async function openWorld({
  settings = { changes: false },
  others = ["test/yard"],
  seed,
} = {}) {
  const world = await scenario({ with: others, seed, world: { settings: { [ID]: settings } } });
  world.step();
  return world;
}

export function setChain(world, values) {
  world.set(world.worldEntity, "weather:chain", values);
}

export function bring(world, name) {
  setChain(world, { regime: REGIMES.indexOf(name), nextRegime: REGIMES.indexOf(name) });
  world.step(7);
}

export function setCalendar(world, values) {
  world.set(world.worldEntity, "calendar", values);
}

/** Passes some of the world's minutes in two seconds of play. */
export function wait(world, minutes) {
  setCalendar(world, { scale: 30 * minutes });
  world.step(120);
  setCalendar(world, { scale: 1 });
}

export function outlookOf(world) {
  return world.get(world.worldEntity, "outlook").kind;
}

export function windMs(world) {
  return Math.hypot(world.sample("wind_east", 0, 0), world.sample("wind_south", 0, 0));
}
