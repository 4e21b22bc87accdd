import assert from "node:assert/strict";
import { test } from "node:test";
import { calendarOf, goTo, openWorld, secondsAt } from "./almanac.mjs";

/** A minute of the world in each second of play, well up the river. */
const FAST = { year: 2028, month: 2, day: 31, hour: 23.5, timeScale: 60, upriverKm: 26.5 };

test("by default the world starts at the noon that core's defaults describe", async () => {
  const world = await openWorld();
  assert.deepEqual(calendarOf(world), {
    timeS: secondsAt("2026-06-15T12:00+01:00"),
    scale: 1,
    year: 2026,
    month: 6,
    day: 15,
    dayOfYear: 166,
    weekday: "monday",
    hour: 12,
    season: "summer",
  });
});

test("settings choose the start and the pace, and a day that the month lacks is explained", async () => {
  const world = await openWorld(FAST);
  assert.equal(calendarOf(world).timeS, secondsAt("2028-02-29T23:30Z"));
  assert.match(world.log[0].text, /Month 2 has only 29 days/);

  world.step(60 * 60);
  const { timeS, month, day, dayOfYear, weekday, hour, season } = calendarOf(world);
  assert.ok(Math.abs(timeS - secondsAt("2028-03-01T00:30Z")) < 0.001);
  assert.deepEqual([month, day, dayOfYear, weekday, season], [3, 1, 61, "wednesday", "spring"]);
  assert.ok(Math.abs(hour - 0.5) < 0.001);
  assert.deepEqual(world.events("OnSunset"), [], "starting at night is no sunset");
});

test("the clocks go forward and back when Britain's do", async () => {
  const world = await openWorld();
  const hours = ["03-29T00:59", "03-29T01:00", "10-25T00:59", "10-25T01:00"].map((time) => {
    goTo(world, `2026-${time}Z`);
    return Math.floor(calendarOf(world).hour);
  });
  assert.deepEqual(hours, [0, 2, 1, 1]);
});

test("trees are bare in winter, green in summer and turning in October", async () => {
  const world = await openWorld();
  const leavesOn = (date) => {
    goTo(world, `2026-${date}T12:00Z`);
    return [world.sample("leaf_cover", 0, 0), world.sample("leaf_colour", 0, 0)];
  };
  assert.equal(leavesOn("01-20")[0], 0);
  assert.deepEqual(leavesOn("07-01"), [1, 0]);
  assert.ok(leavesOn("10-28").every((share) => share > 0.3 && share < 0.9));
});

test("upriver the tide is later and smaller, and it ends at the tidal limit", async () => {
  const [mouth, river] = [await openWorld(), await openWorld(FAST)];
  river.join("Inland", { position: [-5000, 0, 0] });
  goTo(river, "2026-03-20T13:00Z");
  river.stepUntil(() => river.tick % 78 === 1, 78);
  // 26.5 km is 15.9 minutes behind the mouth, and half way through the fade.
  goTo(mouth, new Date(1000 * (calendarOf(river).timeS - 15.9 * 60)).toISOString());
  assert.ok(mouth.sample("tide_rate", 0, 0) > 0.8);
  assert.ok(Math.abs(river.sample("tide", 0, 0) - mouth.sample("tide", 0, 0) / 2) < 0.001);
  assert.notEqual(river.sample("tide", -4200, 0), 0);
  assert.equal(Math.abs(river.sample("tide", -5000, 0)), 0);
});
