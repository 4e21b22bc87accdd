import assert from "node:assert/strict";
import { test } from "node:test";
import { everLit, isAlight, light, openYard, put, SECOND } from "./yard.mjs";

test("of a stranger's thousand fires 48 burn, and another mod's still catch among them", async () => {
  const world = await openYard();
  for (let n = 0; n < 1000; n++)
    light(world, "timber-tile", [2 * (n % 8), 0, 2 * Math.floor(n / 8)]);
  const caught = put(world, "timber-tile", [5, 0.5, 5], "core");
  world.step(5 * SECOND);
  const lit = light(world, "stack", [-50, 0, 0], "core");
  world.step(55 * SECOND);
  assert.deepEqual([isAlight(world, lit), isAlight(world, caught)], [true, true]);
  assert.equal(everLit(world).length, 48 + 2);
  assert.match(world.log.at(-1).text, /48 of its mod's things are alight/);
});

test("absurd figures, and a component that the class does not carry, cause no fault", async () => {
  const world = await openYard();
  world.join();
  const [absurd, fuelless] = ["absurd", "fuelless"].map((prop) =>
    light(world, prop, [99_990, 0, 0]),
  );
  const brick = put(world, "brick-tile", [9, 0, 0]);
  world.set(brick, "combustible", {});
  world.set(brick, "explosive", {});
  world.set(brick, "health", { hp: 0 });
  const meddled = light(world, "stack", [9, 0, 9]);
  world.set(meddled, "fire:blaze", {
    sections: 6,
    kgPerS: 1000,
    joulesPerKg: 2e8,
    skinJm2K: 1,
    spark: 1,
  });
  world.fire(absurd, "Detonate");
  world.step(5 * SECOND);
  assert.deepEqual(
    [absurd, fuelless].map((thing) => isAlight(world, thing)),
    [true, false],
  );
  assert.deepEqual(world.mod().faults, []);
});
