import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

const CRATE = "my_mod:overlay/main#crate";

test("the crate goes between the third second and the fourth", async () => {
  const world = await scenario();
  world.step(3 * 60);
  assert.ok(world.instance(CRATE));
  world.step(60);
  assert.equal(world.instance(CRATE), undefined);
});
