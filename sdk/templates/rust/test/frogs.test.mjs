import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

test("it hatches as many frogs as the world's setting asks for", async () => {
  const world = await scenario({ world: { settings: { my_mod: { frogCount: 5 } } } });
  world.step();
  assert.equal(world.entities("my_mod:frog").length, 5);
});

test("a frog waits three seconds, and then hops over a metre", async () => {
  const world = await scenario();
  const frog = world.place("my_mod:prop/frog", { position: [0, 0.2, 5] });
  world.stepUntil(() => world.get(frog, "transform").position[1] > 1.2, 240);
  assert.ok(world.tick > 180);
});
