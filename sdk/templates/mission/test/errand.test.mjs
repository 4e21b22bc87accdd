import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

const RING = [0, 0, -5];
const FAR = [0, 0, -30];
const HOME = [0, 0, 0];

/** In a private instance, which shows that it needs nothing from the shared world. */
async function started() {
  const world = await scenario({ private: true });
  const player = world.join("Ada");
  player.walkTo(RING);
  world.stepUntil(() => player.isInInstance, 5 * 60);
  return { world, player };
}

function ending(world, maxTicks) {
  world.stepUntil(() => world.events("missions:Finished").length > 0, maxTicks);
  return world.events("missions:Finished")[0].values;
}

test("running there and back pays", async () => {
  const { world, player } = await started();
  player.walkTo(FAR);
  player.walkTo(HOME);
  assert.equal(ending(world, 60).money, 50);
});

test("staying at home fails", async () => {
  const { world, player } = await started();
  player.walkTo(HOME);
  assert.equal(ending(world, 21 * 60).succeeded, false);
});
