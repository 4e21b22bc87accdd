import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

const NO_FLOCK = { world: { settings: { gulls: { flockSize: 0 } } } };

test("in peace, a portion is eaten in eight seconds", async () => {
  const world = await scenario(NO_FLOCK);
  const chips = world.place("chippy:prop/chips");
  world.step(7 * 60);
  assert.equal(world.get(chips, "chippy:portion").leftS, 1);
  world.step(60);
  assert.ok(!world.entities("chippy:portion").includes(chips));
});

test("noise overhead makes people cover their chips", async () => {
  const world = await scenario(NO_FLOCK);
  const chips = world.place("chippy:prop/chips");
  world.setField("gulls:noise", 5);
  world.step(60);
  assert.equal(world.get(chips, "gulls:snack").covered, true);
  assert.equal(world.get(chips, "chippy:portion").leftS, 8);
});

test("a portion that two gulls snatch at once is lost once", async () => {
  const world = await scenario(NO_FLOCK);
  const snack = world.place("chippy:prop/chips");
  world.raise("gulls:Snatched", { snack }, "gulls");
  world.raise("gulls:Snatched", { snack }, "gulls");
  world.step();
  assert.ok(!world.entities("chippy:portion").includes(snack));
  assert.equal(world.get(world.worldEntity, "chippy:takings").stolen, 1);
});
