import assert from "node:assert/strict";
import { test } from "node:test";
import { openFarm } from "./farm.mjs";

test("a stranger's JSON-only generator lights their lamp, until it is switched off", async () => {
  const { world, the, levels, turn } = await openFarm();
  assert.deepEqual(levels("lamp", "far-lamp", "kiln"), [1, 1, 0]);
  turn("generator", false);
  assert.deepEqual(levels("lamp", "far-lamp", "depot-lamp"), [0, 0, 1]);
  turn("generator", true);
  assert.deepEqual(levels("lamp"), [1]);
  const told = (event) => world.events(event).filter(({ values }) => values.entity === the("lamp"));
  assert.deepEqual([told("OnPowerLost").length, told("OnPowerRestored").length], [1, 1]);
});

test("a shortfall dims everything on the network in proportion, and is no loss of power", async () => {
  const { world, levels, turn } = await openFarm();
  const lostBefore = world.events("OnPowerLost").length;
  turn("kiln", true);
  assert.deepEqual(levels("lamp", "far-lamp", "kiln", "depot-lamp"), [0.5, 0.5, 0.5, 1]);
  assert.equal(world.events("OnPowerLost").length, lostBefore);
  turn("switch", false);
  assert.deepEqual(levels("lamp", "kiln"), [0, 1000 / 1600]);
});

test("a lamp that is switched off passes power on, and one that is removed does not", async () => {
  const { world, the, levels, turn } = await openFarm();
  turn("lamp", false);
  assert.deepEqual(levels("lamp", "far-lamp"), [0, 1]);
  world.fire(the("lamp"), "Kill");
  assert.deepEqual(levels("far-lamp"), [0]);
});

test("a player throws a switch with Use", async () => {
  const { world, the, levels } = await openFarm();
  const player = world.join("Farmer", { position: [0, 0, 0] });
  player.lookAt(the("switch"));
  world.step();
  for (const level of [0, 1]) {
    player.press("use");
    assert.deepEqual(levels("lamp"), [level]);
  }
});

test("a switch that a falling weight breaks stays dead", async () => {
  const { world, the, levels, turn } = await openFarm();
  world.place("farm:prop/torch", { position: [0, 5, -2] });
  world.stepUntil(() => world.get(the("switch"), "health").hp === 0, 90);
  turn("switch", true);
  assert.deepEqual(levels("generator", "switch", "lamp"), [1, 0, 0]);
});

test("a ring carries on with one cut, and not with two", async () => {
  const { world, the, levels, turn } = await openFarm();
  turn("north-wire", false);
  assert.deepEqual(levels("depot-lamp"), [1]);
  world.fire(the("south-wire"), "Kill");
  assert.deepEqual(levels("east-wire", "depot-lamp"), [0, 0]);
});

test("lightning within 100 m trips a breaker for ten seconds", async () => {
  const { world, levels } = await openFarm();
  world.raise("OnLightningStrike", { position: [101, 0, -2] });
  world.step(14);
  assert.deepEqual(levels("lamp"), [1]);
  world.raise("OnLightningStrike", { position: [99, 20, -2] });
  world.step(14);
  assert.deepEqual(levels("lamp"), [0]);
  world.step(9 * 60);
  assert.deepEqual(levels("lamp"), [0]);
  world.step(40);
  assert.deepEqual(levels("lamp"), [1]);
});

test("pickups draw their load from the conductor that they touch, up to its rating", async () => {
  const { world, the, levels, turn } = await openFarm();
  const [first, second] = [0, 1].map(() => world.place("farm:prop/trolley"));
  const touch = (car, wire, load) => world.set(car, "pickup", { section: the(wire), load });
  touch(first, "north-wire", 1);
  assert.deepEqual(levels(first, second), [1, 0]);
  touch(second, "north-wire", 1);
  assert.deepEqual(levels(first, second, "depot-lamp"), [500 / 800, 500 / 800, 1]);
  touch(second, "north-wire", 0.25);
  assert.deepEqual(levels(first, second), [1, 1]);

  touch(second, "north-wire", 1);
  const [third, fourth] = [0, 1].map(() => world.place("farm:prop/trolley"));
  for (const car of [third, fourth]) touch(car, "south-wire", 1);
  assert.deepEqual(levels("depot-lamp", first), [0.909, 0.568], "1,000 W among 500, 500 and 100");
  turn("north-wire", false);
  assert.deepEqual(levels(first, third), [0, 0.625]);
});
