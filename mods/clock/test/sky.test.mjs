import assert from "node:assert/strict";
import { test } from "node:test";
import { goTo, openWorld, SETTLE_TICKS } from "./almanac.mjs";

const DEGREE = Math.PI / 180;

test("at the June solstice the sun stands due south, the Earth's tilt above the equator", async () => {
  const world = await openWorld();
  goTo(world, "2026-06-21T12:08Z");
  assert.ok(Math.abs(world.sample("sun_altitude", 0, 0) / DEGREE - (90 - 54.98 + 23.44)) < 0.05);
  assert.ok(Math.abs(world.sample("sun_azimuth", 0, 0) / DEGREE - 180) < 0.3);
});

test("sunset and sunrise are each announced once", async () => {
  const world = await openWorld();
  const counts = ["15T20:40", "15T20:55", "16T03:20", "16T03:35"].map((time) => {
    goTo(world, `2026-06-${time}Z`);
    return [world.events("OnSunset").length, world.events("OnSunrise").length].join();
  });
  assert.deepEqual(counts, ["0,0", "1,0", "1,0", "1,1"]);
});

test("cloud dims the day, and a full moon lightens the night", async () => {
  const world = await openWorld();
  const luxAt = (time) => {
    goTo(world, time);
    return world.sample("ambient_light", 0, 0);
  };
  const overcast = luxAt("2026-06-15T12:00Z");
  world.setField("cloud", 0);
  const clear = luxAt("2026-06-15T12:00Z");
  assert.ok(clear > 90_000 && overcast > 10_000 && overcast < clear / 2);
  assert.ok(world.sample("sunshine", 0, 0) > 700);
  assert.ok(luxAt("2026-01-03T00:00Z") > 0.15);
  assert.ok(luxAt("2026-01-18T23:00Z") < 0.002);
  assert.equal(world.sample("sunshine", 0, 0), 0);
});

test("a photocell comes on below its threshold, and does not blink near it", async () => {
  const world = await openWorld();
  const cell = world.place("core:zone/microclimate");
  const isOnWith = (thresholdLux) => {
    world.set(cell, "photocell", { thresholdLux });
    world.step(SETTLE_TICKS);
    return world.get(cell, "photocell").on;
  };
  const lux = world.sample("ambient_light", 0, 0);
  const thresholds = [0.9, 1.1, 0.9, 0.6].map((share) => share * lux);
  assert.deepEqual(thresholds.map(isOnWith), [false, true, true, false]);
  goTo(world, "2026-06-15T23:00Z");
  assert.equal(isOnWith(55), true);
});

test("high and low water take turns, and a surge raises them", async () => {
  const world = await openWorld();
  for (let hour = 12; hour < 24; hour++) goTo(world, `2026-06-15T${hour}:00Z`);
  const [highs, lows] = [world.events("OnTideHigh"), world.events("OnTideLow")];
  assert.deepEqual([highs.length, lows.length], [1, 1]);
  assert.ok(highs[0].values.heightM > 1.5 && lows[0].values.heightM < -1.5);

  const calmM = world.sample("tide", 0, 0);
  world.setField("surge", 0.8);
  world.step(13);
  assert.ok(Math.abs(world.sample("tide", 0, 0) - calmM - 0.8) < 0.001);
});
