import assert from "node:assert/strict";
import { test } from "node:test";
import { everLit, isAlight, light, openYard, put, SECOND, waitFor } from "./yard.mjs";

test("rain of 1 mm/h stops things catching, unless they are under a roof, and puts no fire out", async () => {
  const world = await openYard();
  world.setField("rain", 1);
  const [inRain, underRoof] = [0, 40].map((x) => put(world, "timber-tile", [x + 1.8, 0, -1.5]));
  put(world, "roof", [40, 3, 0]);
  const stacks = [0, 40].map((x) => light(world, "stack", [x, 0, 0]));
  world.step(130 * SECOND);
  assert.deepEqual(everLit(world), [...stacks, underRoof]);
  assert.ok(isAlight(world, stacks[0]));

  world.setField("rain", 0.1);
  waitFor(world, () => isAlight(world, inRain), 30);
});

test("a hose puts a fire out in seconds, and so does going under water", async () => {
  const world = await openYard();
  const [hosed, sunk, dry] = [1, 21, 41].map((x) => light(world, "crate", [x, 0, 1]));
  world.step(30 * SECOND);
  world.setField("spray", 200, [1, 1]);
  world.set(sunk, "buoyancy", { submerged: 0.5 });
  world.step(4 * SECOND);
  assert.deepEqual(
    [hosed, sunk, dry].map((crate) => isAlight(world, crate)),
    [false, false, true],
  );
});

test("what is doused stays out beside a fire, keeps its fuel, and can be lit again", async () => {
  const world = await openYard();
  const [doused] = [0, 1.6].map((x) => light(world, "stack", [x, 0, 0]));
  world.step(40 * SECOND);
  world.fire(doused, "Douse");
  world.step(SECOND);
  const before = world.get(doused, "combustible");
  world.step(60 * SECOND);
  assert.deepEqual(world.get(doused, "combustible"), { ...before, isAlight: false });
  world.fire(doused, "Ignite");
  waitFor(world, () => isAlight(world, doused), 1.1);
});
