import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

const SITE = "demolition:overlay/site";

async function killsWith(seed) {
  const world = await scenario({ seed });
  world.stepUntil(() => !world.instance(`${SITE}#tank`), 30 * 60);
  return world.io.filter(({ input }) => input === "Kill");
}

test("each leg goes once, and the tank is cleared ten seconds after the last", async () => {
  const kills = await killsWith("first");
  const legs = ["ne", "nw", "se", "sw"].map((corner) => `${SITE}#leg-${corner}`);
  assert.deepEqual(kills.map(({ target }) => target).sort(), [...legs, `${SITE}#tank`]);
  // The counter and the relay each take a tick.
  assert.equal(kills[4].tick - kills[3].tick, 2 + 10 * 60);
});

test("the seed decides when each leg goes", async () => {
  assert.deepEqual(await killsWith("first"), await killsWith("first"));
  assert.notDeepEqual(await killsWith("first"), await killsWith("second"));
});
