import assert from "node:assert/strict";
import { test } from "node:test";
import { openFarm } from "./farm.mjs";

const IN_VILLAGE = [260, 0, 10];

test("a district's cut darkens its windows and unlinked lamps, but not a torch or the next field", async () => {
  const { world, levels, turn } = await openFarm();
  const things = [
    world.place("farm:prop/lamp", { position: IN_VILLAGE }),
    world.place("farm:prop/torch", { position: IN_VILLAGE }),
    world.place("farm:prop/lamp", { position: [289, 0, 10] }),
  ];
  const windows = () => [223, 225, 287, 289].map((x) => world.sample("mains", x, -31));
  turn("turbine", false);
  assert.deepEqual(levels(...things), [0, 1, 1]);
  assert.deepEqual(windows(), [1, 0, 0, 1]);
  world.set(things[2], "transform", { position: IN_VILLAGE });
  assert.deepEqual(levels(...things), [0, 1, 0]);
  turn("turbine", true);
  assert.deepEqual(levels(...things), [1, 1, 1]);
  assert.deepEqual(windows(), [1, 1, 1, 1]);
});

test("an alarm loses power with its fuse box, and with the district that the box is plugged into", async () => {
  const { world, the, levels, turn } = await openFarm();
  for (const thing of ["fuse-box", "turbine"]) {
    turn(thing, false);
    assert.deepEqual(levels("alarm"), [0]);
    turn(thing, true);
    assert.deepEqual(levels("alarm"), [1]);
  }
  world.fire(the("fuse-box"), "Kill");
  assert.deepEqual(levels("alarm"), [0]);
  const [lost, restored] = ["OnPowerLost", "OnPowerRestored"];
  const outputs = world.io.filter(({ source }) => source.endsWith("#alarm"));
  assert.deepEqual(
    outputs.map(({ output }) => output),
    [lost, restored, lost, restored, lost],
  );
});

test("neither an endless load nor a newer, dead district harms the village", async () => {
  const { world, levels, turn } = await openFarm();
  world.place("farm:prop/smelter", { position: IN_VILLAGE });
  const kv = { widthM: 128, lengthM: 128 };
  const squatter = world.place("core:power/district", { position: [256, 0, 0], kv, owner: "farm" });
  turn(squatter, false);
  assert.deepEqual(levels("village", "alarm"), [1, 1]);
  assert.deepEqual([world.sample("mains", 260, 0), world.sample("mains", 300, 0)], [1, 0]);
});

test("600 lamps each hear of a cut once, and the alarm does not wait behind them", async () => {
  const { world, the, turn } = await openFarm();
  const lamps = Array.from({ length: 600 }, () =>
    world.place("farm:prop/fuse-box", { position: IN_VILLAGE }),
  );
  const before = world.events("OnPowerLost").length;
  turn("turbine", false);
  world.step(40);
  const news = world.events("OnPowerLost").slice(before);
  const told = news.map(({ values }) => values.entity).filter((entity) => entity >= lamps[0]);
  assert.deepEqual(
    told.toSorted((a, b) => a - b),
    lamps,
  );
  assert.equal(news.find(({ values }) => values.entity === the("alarm")).tick, news[0].tick);
});
