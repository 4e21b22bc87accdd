import assert from "node:assert/strict";
import { test } from "node:test";
import { openFarm, SETTLE_TICKS } from "./farm.mjs";

test("a bell rings only while it is on", async () => {
  const { world, turn } = await openFarm();
  const bell = world.place("farm:prop/bell", { position: [900, 0, 900] });
  const ringing = () => {
    world.step(SETTLE_TICKS);
    return world.effects().flatMap(({ kind, entity }) => (kind === "loop" ? [entity] : []));
  };
  assert.deepEqual(ringing(), []);
  turn(bell, true);
  assert.deepEqual(ringing(), [bell]);
  turn(bell, false);
  assert.deepEqual(ringing(), []);
});
