import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

test("it drops as many balls as the world's setting asks for", async () => {
  const world = await scenario({ world: { settings: { my_mod: { ballCount: 5 } } } });
  world.step();
  assert.equal(world.entities("my_mod:ball").length, 5);
});

test("a ball with no bounce settles where it lands", async () => {
  const world = await scenario();
  const ball = world.place("my_mod:prop/ball", {
    position: [20, 1, 0],
    components: { "my_mod:ball": { bounciness: 0 } },
  });
  world.stepUntil(() => world.get(ball, "my_mod:ball").resting, 60);
  assert.deepEqual(world.get(ball, "transform").position, [20, 0, 0]);
  assert.deepEqual(world.events("my_mod:Settled")[0].values, { ball, bounces: 1 });
});
