import { scenario } from "modyard/testing";

const ID = "clock";
/** Every system has run within this many ticks. */
export const SETTLE_TICKS = 62;

export const secondsAt = (isoTime) => Date.parse(isoTime) / 1000;

export async function openWorld(settings) {
  const world = await scenario(settings && { world: { settings: { [ID]: settings } } });
  world.step();
  return world;
}

export function calendarOf(world) {
  return world.get(world.worldEntity, "calendar");
}

export function goTo(world, isoTime) {
  world.set(world.worldEntity, "calendar", { timeS: secondsAt(isoTime) });
  world.step(SETTLE_TICKS);
}
