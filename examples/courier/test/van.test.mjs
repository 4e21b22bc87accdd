import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

function getInto(world, van) {
  const [x, , z] = world.get(van, "transform").position;
  const player = world.join("Courier", { position: [x + 1.6, 0, z] });
  player.lookAt(van);
  player.press("use");
  world.stepUntil(() => player.seat === van, 10);
  return player;
}

test("both vans drive, and the one with the express engine gets further", async () => {
  const world = await scenario();
  const vans = ["standard", "express"].map((name) =>
    world.instance(`courier:overlay/depot#${name}`),
  );
  for (const player of vans.map((van) => getInto(world, van))) player.drive({ throttle: 1 });
  world.step(180);
  const [standardMs, expressMs] = vans.map((van) => -world.get(van, "dynamics").velocity[2]);
  assert.ok(standardMs > 8, `${standardMs} m/s`);
  assert.ok(expressMs > 1.1 * standardMs, `${expressMs} m/s`);
});
