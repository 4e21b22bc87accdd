import assert from "node:assert/strict";
import { test } from "node:test";
import { everLit, isAlight, light, openYard, put, SECOND, waitFor } from "./yard.mjs";

test("a stranger's wooden crate, which is only JSON, burns away and lights the one beside it", async () => {
  const world = await openYard();
  const [beside, far, above] = [
    [0.7, 0, 0],
    [6, 0, 0],
    [0, 9.1, 0],
  ].map((at) => put(world, "crate", at));
  put(world, "roof", [0, 9, 0]);
  const brick = put(world, "brick-tile", [-1.4, 0, 0]);
  const crate = light(world, "crate", [0, 0, 0]);
  world.step(60 * SECOND);
  // 2.16 m² of softwood at 0.011 kg/(m²·s) and 16 MJ/kg, over four cells of 4 m².
  const fullKwM2 = (2.16 * 0.011 * 16_000) / 16;
  assert.ok(Math.abs(world.sample("flame", -1, -1) / fullKwM2 - 1) < 0.1);
  assert.ok(world.sample("smoke", 0, 0) > 0);
  assert.ok(world.get(crate, "health").hp < 400);

  waitFor(world, () => !world.entities("combustible").includes(crate), 150);
  assert.deepEqual(everLit(world), [crate, beside]);
  assert.deepEqual([isAlight(world, far), isAlight(world, above)], [false, false]);
  assert.equal(world.get(brick, "health").hp, 1000);
});

test("with no heat mod a fire creeps along its own thing, and no further", async () => {
  const world = await openYard([]);
  put(world, "crate", [1.1, 0, -1.5]);
  const stack = light(world, "stack");
  waitFor(world, () => world.sample("flame", 0.5, 2.5) > 0, 120);
  assert.deepEqual(everLit(world), [stack]);
});

test("an overlay can wire a crate's OnIgnite, Douse and OnExtinguish", async () => {
  const world = await openYard();
  const crate = world.instance("yard:overlay/alarm#crate");
  world.fire(crate, "Ignite");
  world.step(4 * SECOND);
  assert.deepEqual(
    world.io.slice(1).map(({ output, input }) => [output, input]),
    [
      ["OnIgnite", "Douse"],
      ["OnExtinguish", "FireUser1"],
    ],
  );
  assert.equal(world.events("OnExtinguish").length, 1);
  assert.equal(world.sample("flame", -500, 0), 0);
});

test("lightning lights what it strikes, if that can burn", async () => {
  const world = await openYard();
  const [stack, brick] = [put(world, "stack"), put(world, "brick-tile", [9, 0, 0])];
  for (const entity of [0, brick, stack]) world.raise("OnLightningStrike", { entity });
  world.step(SECOND);
  assert.deepEqual(everLit(world), [stack]);
});

test("a fire shows flames, smoke and light to a player, and burns one who stands in it", async () => {
  const world = await openYard();
  const stack = light(world, "stack");
  const near = world.join("near", { position: [1.2, 0, -1.5], optIn: true });
  const far = world.join("far", { position: [6, 0, 0], optIn: true });
  world.step(15 * SECOND);
  const kinds = world.effects().map(({ kind }) => kind);
  assert.deepEqual(
    [kinds.filter((kind) => kind === "stream").length, kinds.includes("light")],
    [2, true],
  );
  assert.ok(isAlight(world, stack));
  assert.ok(near.health < 1);
  assert.equal(far.health, 1);
});
