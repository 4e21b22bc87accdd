// Between UTC and the time on the town's clocks. Both are counted in seconds since 1970.
import { log } from "modyard/sdk";
import { Settings } from "../generated";

export const HOUR_S: f64 = 3600;
export const DAY_S: f64 = 24 * HOUR_S;

export function dateAt(timeS: f64): Date {
  return new Date((floor(timeS) as i64) * 1000);
}

/** January is 1. A day past the month's end runs into the next, and day 0 is the eve of the first. */
export function midnightOn(year: i32, month: i32, day: i32): f64 {
  const firstMs = Date.UTC(year + (month - 1) / 12, (month - 1) % 12, 1);
  return ((firstMs / 1000) as f64) + (day - 1) * DAY_S;
}

/** The clocks change at 01:00 UTC on the month's last Sunday. */
function clocksChange(year: i32, month: i32): f64 {
  const lastDayS = midnightOn(year, month + 1, 0);
  return lastDayS - dateAt(lastDayS).getUTCDay() * DAY_S + HOUR_S;
}

/** How far local time is ahead of UTC. */
export function offsetAt(timeS: f64): f64 {
  const year = dateAt(timeS).getUTCFullYear();
  const isSummer = timeS >= clocksChange(year, 3) && timeS < clocksChange(year, 10);
  return (Settings.utcOffsetH + (Settings.summerTime && isSummer ? 1 : 0)) * HOUR_S;
}

function chosenStart(): f64 {
  const daysInMonth = dateAt(midnightOn(Settings.year, Settings.month + 1, 0)).getUTCDate();
  if (Settings.day > daysInMonth) {
    log(`Month ${Settings.month} has only ${daysInMonth} days, so the world starts on its last.`);
  }
  const midnightS = midnightOn(Settings.year, Settings.month, min(Settings.day, daysInMonth));
  const localS = midnightS + Math.round(Settings.hour * HOUR_S);
  return localS - offsetAt(localS - Settings.utcOffsetH * HOUR_S);
}

/** In UTC. */
export const START_S: f64 = chosenStart();
