import assert from "node:assert/strict";
import { test } from "node:test";
import { AIR, bring, openWorld, setCalendar, setChain, wait } from "./forecast.mjs";

const groundOf = (world, x = 0, z = 0) =>
  Object.fromEntries(
    ["wet", "puddle", "snow_depth", "snow_cover", "ice"].map((name) => [
      name,
      world.sample(name, x, z),
    ]),
  );

function freeze(world) {
  setCalendar(world, { month: 1, hour: 3 });
  setChain(world, { airMass: AIR.arctic, warmthC: -8 });
}

test("rain wets the ground and then leaves puddles, which drain and dry", async () => {
  const world = await openWorld();
  bring(world, "rain");
  wait(world, 2);
  assert.ok(groundOf(world).wet > 0.3 && groundOf(world).wet < 0.6);
  assert.equal(groundOf(world).puddle, 0);
  wait(world, 120);
  assert.ok(groundOf(world).wet === 1 && groundOf(world).puddle > 1);
  bring(world, "clear");
  wait(world, 360);
  assert.deepEqual([groundOf(world).wet, groundOf(world).puddle], [0, 0]);
});

test("puddles freeze into ice, which thaws into water", async () => {
  const world = await openWorld();
  bring(world, "rain");
  wait(world, 60);
  freeze(world);
  bring(world, "clear");
  wait(world, 120);
  assert.deepEqual(groundOf(world), { wet: 0, puddle: 0, snow_depth: 0, snow_cover: 0, ice: 1 });
  setChain(world, { airMass: AIR.tropical, warmthC: 6 });
  wait(world, 30);
  assert.ok(groundOf(world).ice === 0 && groundOf(world).wet > 0.5);
});

test("snow lies a centimetre for each millimetre, and heat melts it only where it is", async () => {
  const world = await openWorld();
  freeze(world);
  bring(world, "rain");
  wait(world, 180);
  assert.ok(Math.abs(groundOf(world).snow_depth - 3 * 0.014) < 0.003);
  world.setField("heat", 80, [41, 41]);
  wait(world, 5);
  assert.deepEqual([groundOf(world, 41, 41).snow_cover, groundOf(world, 41, 41).wet], [0, 1]);
  assert.deepEqual([groundOf(world, 45, 41).snow_cover, groundOf(world).snow_cover], [1, 1]);
});

test("water spilt in a hundred places dries, and then takes no room", async () => {
  const world = await openWorld();
  const spills = Array.from({ length: 100 }, (_, at) => [32 * at, 5000]);
  for (const spill of spills) world.setField("wet", 1, spill);
  world.step(100);
  assert.ok(spills.every((spill) => world.sample("wet", ...spill) > 0.9));
  assert.ok(spills.every((spill) => world.sample("wet", ...spill) < 1));
  // The tiles take turns.
  for (let spell = 0; spell < 3; spell++) wait(world, 600);
  // Only a cell with no tile shows the background.
  world.setField("wet", 0.5);
  assert.ok(spills.every((spill) => world.sample("wet", ...spill) === 0.5));
});

test("when another start is chosen, ground that was spilt on starts afresh with the rest", async () => {
  const world = await openWorld({ settings: { start: "snow", changes: false } });
  world.step(7);
  // Tiles take turns in fours.
  const spills = [0, 32, 64, 96].map((x) => [x, 41]);
  for (const spill of spills) {
    for (const field of ["snow_depth", "snow_cover", "ice"]) world.setField(field, 0, spill);
    world.setField("puddle", 5, spill);
  }
  world.set(world.worldEntity, "weather:survey", { opening: "overcast maritime 0" });
  world.step(7);
  assert.equal(groundOf(world).snow_cover, 1);
  for (const spill of spills) assert.deepEqual(groundOf(world, ...spill), groundOf(world));
});

test("rain soaks a thing in the open, but not one under a roof, and it dries again", async () => {
  const world = await openWorld();
  world.place("yard:prop/roof", { position: [100, 3, 0] });
  const towels = [0, 100].map((x) => world.place("yard:prop/towel", { position: [x, 0, 0] }));
  const wetness = () => towels.map((towel) => world.get(towel, "wet"));
  bring(world, "rain");
  wait(world, 10);
  assert.deepEqual(wetness(), [
    { amount: 1, sheltered: false },
    { amount: 0, sheltered: true },
  ]);
  bring(world, "clear");
  world.setField("wet", 0);
  wait(world, 120);
  assert.equal(wetness()[0].amount, 0);
});

test("a change to snow covers the ground, whichever of the air and the ground has its turn first", async () => {
  const world = await openWorld({ settings: { start: "snow", changes: false } });
  for (let phase = 0; phase < 42; phase++) {
    while (world.tick % 42 !== phase) world.step(1);
    for (const memo of ["weather:chain", "weather:survey"])
      world.set(world.worldEntity, memo, { opening: "overcast maritime 0" });
    for (const field of ["snowfall", "snow_depth", "snow_cover"]) world.setField(field, 0);
    world.step(13);
    assert.equal(groundOf(world).snow_cover, 1, `from tick ${phase}`);
  }
});
