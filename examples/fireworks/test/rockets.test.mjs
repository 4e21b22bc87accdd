import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

const ROCKET = "fireworks:rocket";

/** A player walks up to the row of five, and lights the first. */
async function lightOne(options) {
  const world = await scenario(options);
  const ada = world.join("Ada");
  const [rocket] = world.entities(ROCKET);
  ada.walkTo([0.8, 0, -5.5]);
  ada.lookAt(rocket);
  ada.press("use");
  world.stepUntil(() => world.get(rocket, ROCKET).stage === "fizzing", 5);
  return { world, rocket };
}

const bursts = (world) => world.events("fireworks:Burst").map(({ values }) => values.position);

test("a lit rocket throws sparks, climbs straight up, and bursts", async () => {
  const { world } = await lightOne();
  assert.ok(world.effects().some(({ kind }) => kind === "stream"));
  world.step(240);
  const [[x, y, z], ...others] = bursts(world);
  // 40 N, less its weight and 1 N for each m/s, lift 1 kg by 21.8 m in 1.5 s.
  assert.ok(Math.abs(y - 21.8) < 2.5, `It burst at ${y} m.`);
  assert.ok(Math.hypot(x - 0.8, z + 7) < 0.5);
  assert.deepEqual(others, []);
  assert.equal(world.entities(ROCKET).length, 4);
  assert.match(JSON.stringify(world.takePlayed()), /stars/);
});

test("the wind carries it", async () => {
  const { world } = await lightOne();
  world.setField("wind_east", 10);
  world.step(240);
  assert.ok(bursts(world)[0][0] > 6);
});

test("heavy rain puts out the fuse", async () => {
  const { world, rocket } = await lightOne();
  world.setField("rain", 10);
  world.step(240);
  assert.equal(world.get(rocket, ROCKET).stage, "ready");
});

test("with the official heat and fire, its sparks set off the whole row", async () => {
  const { world } = await lightOne({ world: { mods: ["heat", "fire"] } });
  world.stepUntil(() => bursts(world).length === 5, 900);
  assert.ok(world.events("OnIgnite").every(({ sender }) => sender === "fire"));
});
