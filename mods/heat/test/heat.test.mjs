import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

const SECOND = 60;
const openYard = () => scenario({ with: ["test/yard"] });
const heaterAt = (world, x, z, powerW = 100_000) =>
  world.place("yard:prop/heater", { position: [x, 0, z], components: { heat_emit: { powerW } } });

function near(value, expected, share) {
  assert.ok(Math.abs(value / expected - 1) <= share, `${value} is not about ${expected}`);
}

/** The warmth of each cell within 16 m of a point. */
function cellsRound(world, x, z) {
  const offsets = Array.from({ length: 17 }, (_, n) => 2 * n - 16);
  return offsets.flatMap((east) =>
    offsets.map((south) => world.sample("heat", x + east, z + south)),
  );
}

const sum = (values) => values.reduce((total, value) => total + value);

test("what a heater gives is first stored, and in the end all lost to the sky", async () => {
  const world = await openYard();
  heaterAt(world, 1, 1, 400_000);
  world.step(4 * SECOND);
  near(4 * 3000 * sum(cellsRound(world, 1, 1)), 400_000 * 4, 0.05);

  world.step(300 * SECOND);
  const skyWm2 = (warmK) => 15 * warmK + 0.06 * 5.67e-8 * ((288.15 + warmK) ** 4 - 288.15 ** 4);
  const before = cellsRound(world, 1, 1);
  world.step(10 * SECOND);
  const after = cellsRound(world, 1, 1);
  const storingW = (4 * 3000 * (sum(after) - sum(before))) / 10;
  near(4 * sum(after.map(skyWm2)) + storingW, 400_000, 0.03);
});

test("heat spreads alike every way, across the edges of tiles, until wind leans it", async () => {
  const world = await openYard();
  heaterAt(world, 1, 1, 400_000);
  world.step(40 * SECOND);
  const eastK = world.sample("heat", 5, 1);
  assert.ok(eastK > 1);
  near(world.sample("heat", -3, 1), eastK, 0.05);
  near(world.sample("heat", 1, -3), eastK, 0.05);

  world.setField("wind_east", 10);
  world.step(40 * SECOND);
  assert.ok(world.sample("heat", 5, 1) > 2 * world.sample("heat", -3, 1));
});

test("water cools a cell, and once its source has gone it returns to the air's warmth", async () => {
  const world = await openYard();
  const heater = heaterAt(world, 1, 1);
  world.step(20 * SECOND);
  assert.ok(world.sample("heat", 1, 1) > 100);
  world.fire(heater, "Kill");
  world.setField("spray", 200);
  world.step(20 * SECOND);
  assert.equal(sum(cellsRound(world, 1, 1)), 0);
});

test("no flame takes a cell more than 1,315 K above the air", async () => {
  const world = await openYard();
  world.setField("flame", 5000, [1, 1]);
  world.step(20 * SECOND);
  near(world.sample("heat", 1, 1), 1285, 0.02);
});

test("a thing warms by its power over the heat capacity of its parts", async () => {
  const world = await openYard();
  const ingot = world.place("yard:prop/ingot", { components: { heat_emit: { powerW: 235 } } });
  world.step(20 * SECOND);
  near(world.get(ingot, "temperature").celsius - 15, (235 * 20) / (10 * 470), 0.05);
});

test("an engine with no coolant passes 115 °C in about three minutes, and a sound one keeps cool", async () => {
  const world = await openYard();
  const sound = world.place("yard:prop/machine", { position: [50, 0, 0] });
  const holed = world.place("yard:prop/machine", { components: { wreck: { heatW: 30_000 } } });
  world.stepUntil(
    () => world.tick % SECOND === 0 && world.get(holed, "temperature").celsius > 115,
    300 * SECOND,
  );
  near(world.tick / SECOND, 170, 0.2);
  assert.equal(world.get(sound, "temperature").celsius, 15);
});

test("a stranger's thousands of sources, however strong, leave room for another mod's", async () => {
  const world = await openYard();
  for (let n = 0; n < 2000; n++)
    heaterAt(world, 64 * (n % 50), 200 + 64 * Math.floor(n / 50), 3e38);
  world.place("yard:prop/heater", { position: [1, 0, 1], owner: "core" });
  world.step(10 * SECOND);
  assert.ok(world.sample("heat", 1, 1) > 50);
  assert.ok(world.sample("heat", 0, 200) > 1000);
  assert.equal(world.sample("heat", 0, 264), 0);
});
