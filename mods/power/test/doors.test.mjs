import assert from "node:assert/strict";
import { test } from "node:test";
import { openFarm, SETTLE_TICKS } from "./farm.mjs";

async function openBarn() {
  const farm = await openFarm();
  const door = farm.the("barn-door");
  const slidM = () => Number((farm.world.get(door, "transform").position[0] - 10).toFixed(3));
  return { ...farm, door, slidM };
}

test("a door takes twice as long at half power, and stays as it is with none", async () => {
  const { world, door, slidM, turn } = await openBarn();
  world.fire(door, "AddOutput", "OnFullyOpen !self:FireUser1");
  world.fire(door, "Open");
  world.step(30);
  assert.equal(slidM(), 0.5);
  world.step(40);
  assert.equal(slidM(), 1);
  assert.equal(world.io.filter(({ output }) => output === "OnFullyOpen").length, 1);

  turn("kiln", true);
  world.step(SETTLE_TICKS);
  world.fire(door, "Close");
  world.step(30);
  assert.equal(slidM(), 0.75);
  turn("switch", false);
  world.step(SETTLE_TICKS);
  const stuckM = slidM();
  world.step(30);
  assert.ok(stuckM > 0.6 && slidM() === stuckM);
});

test("a door lets a player through and shuts behind them, but bars the way in a cut", async () => {
  const { world, slidM, turn } = await openBarn();
  const player = world.join("Farmer", { position: [10, 0, 4] });
  player.walkTo([10, 0, -3], 240);
  world.stepUntil(() => slidM() === 0, 90);
  turn("switch", false);
  assert.throws(() => player.walkTo([10, 0, 3], 120));
});

test("a door that fails open does so when its power is cut", async () => {
  const { world, door, slidM, turn } = await openBarn();
  world.set(door, "door", { failsOpen: true });
  turn("switch", false);
  world.step(75);
  assert.equal(slidM(), 1);
  turn("switch", true);
  world.step(75);
  assert.equal(slidM(), 0);
});
