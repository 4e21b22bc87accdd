import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

const ROOST = [0, 18, 0];
const NO_FLOCK = { world: { settings: { gulls: { flockSize: 0 } } } };

function distance(a, b) {
  return Math.hypot(...a.map((value, axis) => value - b[axis]));
}

test("after a minute the flock is still near its roost, and no two gulls overlap", async () => {
  const world = await scenario();
  world.step(3600);
  const positions = world.entities("gulls:gull").map((id) => world.get(id, "transform").position);
  assert.equal(positions.length, 24);
  for (const [index, position] of positions.entries()) {
    assert.ok(distance(position, ROOST) < 60);
    for (const other of positions.slice(index + 1)) assert.ok(distance(position, other) > 0.3);
  }
});

test("a hungry gull takes an open snack, and passes over a nearer covered one", async () => {
  const world = await scenario(NO_FLOCK);
  const placeSnack = (x, covered) =>
    world.place("core:logic/relay", {
      position: [x, 1, 0],
      components: { "gulls:snack": { covered } },
    });
  placeSnack(5, true);
  const snack = placeSnack(-20, false);
  const gull = world.place("gulls:npc/gull", {
    position: ROOST,
    components: { "gulls:gull": { hunger: 1 } },
  });
  world.stepUntil(() => world.events("gulls:Snatched").length > 0, 600);
  assert.deepEqual(world.events("gulls:Snatched")[0].values, { gull, snack });
  assert.equal(world.get(gull, "gulls:gull").hunger, 0);
});

test("noise halves each second", async () => {
  const world = await scenario(NO_FLOCK);
  world.setField("gulls:noise", 8, [3, 3]);
  world.step(120);
  assert.ok(Math.abs(world.sample("gulls:noise", 3, 3) - 2) < 0.001);
});
