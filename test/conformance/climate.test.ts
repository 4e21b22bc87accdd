// Thirty years of the sandboxed weather, an hour to each step of its chain. The test keeps the
// calendar itself, as any provider may. CLIMATE_SEED tries another thirty.
import { expect, test } from "vitest";
import { DURHAM } from "../../mods/weather/fit/durham.mjs";
import { onThePlane } from "../fixtures/living-world.ts";

const YEARS = 30;
const TICKS_PER_STEP = 6;
const HOUR_A_STEP = (3600 * 60) / TICKS_PER_STEP;

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const mean = (numbers: number[]) => sum(numbers) / numbers.length;

/** From 09:00 to 09:00. Split at midnight, one cold night would be the least of two days. */
function observeDay(world, day: number) {
  const dateAt = (hour: number) => new Date(Date.UTC(1991, 0, 1 + day, 9 + hour));
  const hours = Array.from({ length: 24 }, (_, hour) => {
    const date = dateAt(hour);
    const [month, day] = [date.getUTCMonth() + 1, date.getUTCDate()];
    world.set(world.worldEntity, "calendar", { month, day, hour: date.getUTCHours() });
    world.step(TICKS_PER_STEP);
    return ["air_temp", "rain", "snowfall"].map((field) => world.sample(field, 0, 0));
  });
  const temperatures = hours.map(([airC]) => airC);
  return {
    month: dateAt(0).getUTCMonth(),
    hourlyMeanC: mean(temperatures),
    midrangeC: (Math.max(...temperatures) + Math.min(...temperatures)) / 2,
    hasFrost: Math.min(...temperatures) < 0,
    hasSnow: hours.some(([, rain, snow]) => snow > rain),
    fallMm: sum(hours.map(([, rain, snow]) => rain + snow)),
  };
}

test("thirty years have Durham's temperatures and rain", { timeout: 600_000 }, async ({
  annotate,
}) => {
  const world = await onThePlane(["weather"], {}, process.env.CLIMATE_SEED);
  world.set(world.worldEntity, "calendar", { scale: HOUR_A_STEP });
  const days = Array.from({ length: Math.round(365.25 * YEARS) }, (_, day) =>
    observeDay(world, day),
  );
  const errorsC = DURHAM.flatMap(({ maxC, minC }, month) => {
    const its = days.filter((day) => day.month === month);
    const meansC = [mean(its.map((day) => day.hourlyMeanC)), mean(its.map((day) => day.midrangeC))];
    return meansC.map((meanC) => Math.abs(meanC - (maxC + minC) / 2));
  });
  const rainMm = sum(days.map(({ fallMm }) => fallMm)) / YEARS;
  const frostDays = days.filter(({ hasFrost }) => hasFrost).length / YEARS;
  const snowDays = days.filter(({ hasSnow }) => hasSnow).length / YEARS;
  const figures = [Math.max(...errorsC), rainMm, frostDays, snowDays].map((one) => one.toFixed(2));
  await annotate(
    `Worst month in °C, and a year's rain, frosts and days of snow: ${figures.join(", ")}`,
  );

  expect(Math.max(...errorsC)).toBeLessThan(0.37);
  expect(Math.abs(rainMm / sum(DURHAM.map((month) => month.rainMm)) - 1)).toBeLessThan(0.03);
  // Neither is fitted.
  expect(Math.abs(frostDays / sum(DURHAM.map((month) => month.frostDays)) - 1)).toBeLessThan(0.25);
  expect(snowDays).toBeGreaterThan(5);
});
