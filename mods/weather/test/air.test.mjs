import assert from "node:assert/strict";
import { test } from "node:test";
import {
  AIR,
  bring,
  openWorld,
  outlookOf,
  setCalendar,
  setChain,
  wait,
  windMs,
} from "./forecast.mjs";

const CHANGING = { changes: true };

/** The outlook at each of so many hours, at a pace that takes `runs` of the air's system for one. */
async function outlooks(seed, hours, runs) {
  const world = await openWorld({ settings: CHANGING, seed });
  setCalendar(world, { scale: 36_000 / runs });
  return Array.from({ length: hours }, () => {
    world.step(6 * runs);
    return outlookOf(world);
  });
}

test("a world starts dry and overcast, and stays so for its first hour", async () => {
  const world = await openWorld({ settings: CHANGING });
  wait(world, 59);
  assert.equal(outlookOf(world), "overcast");
  for (const field of ["rain", "wet", "ice", "snow_cover"])
    assert.equal(world.sample(field, 0, 0), 0);
});

test("the seed chooses the weather, whatever the time scale", async () => {
  const first = await outlooks("a", 60, 1);
  assert.ok(new Set(first).size > 1);
  assert.deepEqual(await outlooks("a", 60, 3), first);
  assert.notDeepEqual(await outlooks("b", 60, 1), first);
});

test("a world that starts in snow has it lying, even in June", async () => {
  const world = await openWorld({ settings: { start: "snow", changes: false } });
  assert.equal(outlookOf(world), "snow");
  assert.ok(world.sample("air_temp", 0, 0) < 0 && world.sample("visibility", 0, 0) < 1000);
  assert.deepEqual([world.sample("rain", 0, 0), world.sample("snow_cover", 0, 0)], [0, 1]);
});

test("a clear night is colder than a cloudy one, and frost is announced once", async () => {
  const world = await openWorld();
  setCalendar(world, { month: 1, hour: 3 });
  bring(world, "overcast");
  assert.ok(world.sample("air_temp", 0, 0) > 0);
  bring(world, "clear");
  world.step(30);
  assert.ok(world.sample("air_temp", 0, 0) < 0);
  assert.ok(world.sample("dew_point", 0, 0) <= world.sample("air_temp", 0, 0));
  assert.equal(world.events("OnFrost").length, 1);
});

test("a gale gusts, and from the east it raises the sea", async () => {
  const world = await openWorld();
  bring(world, "gale");
  const speeds = Array.from({ length: 20 }, () => {
    world.step(60);
    return windMs(world);
  });
  assert.ok(Math.max(...speeds) > 21 && Math.min(...speeds) < 17);
  wait(world, 900);
  assert.ok(world.sample("wind_east", 0, 0) > 8 && world.sample("surge", 0, 0) < 0);
  setChain(world, { airMass: AIR.continental });
  wait(world, 1440);
  assert.ok(world.sample("wind_east", 0, 0) < -8 && world.sample("surge", 0, 0) > 0.7);
});

test("the haar comes in from the east, cold, while the west is still clear", async () => {
  const world = await openWorld();
  world.join();
  const inlandC = world.sample("air_temp", 0, 0);
  setChain(world, { nextRegime: 9, hours: 0.5 });
  world.step(6);
  assert.ok(
    world.sample("visibility", 1100, 0) < 150 && world.sample("visibility", -500, 0) > 10_000,
  );
  assert.ok(world.sample("air_temp", 1100, 0) < inlandC - 3.5);
  bring(world, "haar");
  assert.ok(world.sample("visibility", -500, 0) < 150);
});

test("lightning is seeded, takes the highest thing, and flashes only briefly", async () => {
  const storm = async (prepare) => {
    const world = await openWorld();
    world.join();
    prepare(world);
    bring(world, "thunder");
    world.stepUntil(() => world.events("OnLightningStrike").length > 0, 90 * 60);
    return { world, ...world.events("OnLightningStrike")[0] };
  };
  const open = await storm(() => {});
  assert.ok(open.world.effects().length > 0);
  open.world.step(30);
  assert.equal(open.world.effects().length, 0);

  const [x, , z] = open.values.position;
  let roof;
  const sheltered = await storm((world) => {
    roof = world.place("yard:prop/roof", { position: [x + 22, 9, z] });
  });
  assert.deepEqual([sheltered.tick, sheltered.values.entity], [open.tick, roof]);
});
