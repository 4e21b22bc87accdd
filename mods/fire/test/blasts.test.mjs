import assert from "node:assert/strict";
import { test } from "node:test";
import { everLit, isAlight, light, openYard, put, SECOND, waitFor } from "./yard.mjs";

const hasGoneOff = (world, bottle) => world.get(bottle, "explosive").energyJ === 0;

test("a gas bottle that breaks goes off once, lights what is near, and sets off the next", async () => {
  const world = await openYard();
  const dropped = put(world, "bottle", [0, 5, 0]);
  const [next, far] = [4, 30].map((x) => put(world, "bottle", [x, 0, 0]));
  const stack = put(world, "stack", [-2, 0, 0]);
  world.step(4 * SECOND);
  assert.deepEqual(
    [dropped, next, far].map((bottle) => hasGoneOff(world, bottle)),
    [true, true, false],
  );
  assert.ok(world.get(next, "transform").position[0] > 6);
  assert.ok(isAlight(world, stack));
  const { hp } = world.get(stack, "health");
  assert.ok(hp < 1_000_000);
  world.step(2 * SECOND);
  assert.equal(world.get(stack, "health").hp, hp);
});

test("a gas bottle that burns goes off within a minute", async () => {
  const world = await openYard();
  const bottle = light(world, "bottle");
  assert.ok(waitFor(world, () => hasGoneOff(world, bottle), 60) > 10);
});

test("Detonate spends a quarter of a thing's fuel, and sets all of it alight", async () => {
  const world = await openYard();
  const stack = put(world, "stack");
  world.fire(stack, "Detonate");
  world.step(2 * SECOND);
  assert.deepEqual(everLit(world), [stack]);
  assert.ok(Math.abs(world.get(stack, "combustible").fuelLeft - 0.75) < 0.01);
  assert.ok([-2.5, 2.5].every((z) => world.sample("flame", 0.5, z) > 0));
});
