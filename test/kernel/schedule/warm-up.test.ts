import { expect, test } from "vitest";
import { World } from "../../../host/runtime/world.ts";
import { loadWatWorld, startWorld, type WatMods, watModSet } from "../../fixtures/wat-world.ts";

const THINGS = { Things: { with: ["transform"] } };
const WAT = `(global $cached (mut i32) (i32.const 0))
  (func $burn (param $turns i32)
    (loop $again
      (local.set $turns (i32.sub (local.get $turns) (i32.const 1)))
      (br_if $again (i32.gt_s (local.get $turns) (i32.const 0)))))
  (func $fill
    (call $burn (i32.mul (i32.const 10000)
      (i32.sub (call $queries.count (i32.const 0)) (global.get $cached))))
    (global.set $cached (call $queries.count (i32.const 0))))`;
const FILLS = { reads: ["transform"], queries: THINGS, run: "(call $fill)" };

/** Caching a thing takes 80,000 fuel, so a tick has enough for one, and warming up for a dozen. */
function provider(systems): WatMods {
  const limits = { fuelPerTick: 100_000, fuelToStart: 1_000_000 };
  const classes = { thing: {} };
  return { cache: { wat: WAT, limits, systems }, few: { classes }, many: { classes } };
}

const warmed = watModSet(provider({ main: FILLS, warm: { ...FILLS, phase: "warm" } }));

function afterForgetting(modSet, counts: Record<string, number>) {
  const run = startWorld(modSet).step();
  for (const [mod, count] of Object.entries(counts)) {
    for (let index = 0; index < count; index++) {
      run.place(`${mod}:class/thing`);
      run.step();
    }
  }
  expect(run.report("cache").faults).toEqual([]);
  run.world.state.mods.named("cache").program.discard();
  return run.step(3);
}

test("a fresh instance refills its cache on fuel that is not the tick's", () => {
  const report = afterForgetting(warmed, { few: 5 }).report("cache");
  expect(report.faults).toEqual([]);
  expect(report.fuelPeak).toBeLessThan(100_000);
  const cold = afterForgetting(watModSet(provider({ main: FILLS })), { few: 5 });
  expect(cold.report("cache").faults).toMatchObject([{ kind: "fuel" }]);
});

test("a mod whose things are too many to warm up on is the one that is set aside", () => {
  const { status, faults } = afterForgetting(warmed, { few: 3, many: 20 }).report("cache");
  expect(status).toBe("running");
  expect(faults).toMatchObject([{ kind: "fuel", blamed: "many", count: 1 }]);
  expect(faults[0].message).toMatch(/in system "warm" .*limit 1,000,000/);
});

test("it warms up again when a mod that was set aside comes back", () => {
  const run = afterForgetting(warmed, { few: 3, many: 20 });
  const { editor, state } = run.world;
  const theirs = editor.entitiesWith("transform").slice(-15);
  state.entities.destroy(new Set(theirs));
  expect(run.step(620).report("cache").faults).toMatchObject([{ blamed: "many", count: 1 }]);
});

test("a world that is restored before its first tick still warms up", () => {
  const { world, place } = startWorld(warmed);
  for (let index = 0; index < 5; index++) place("few:class/thing");
  const restored = World.restore(warmed, structuredClone(world.snapshot()), { clock: false });
  for (const one of [world, restored]) one.step();
  expect(restored.mods()).toEqual(world.mods());
  expect(restored.mods().flatMap(({ faults }) => faults)).toEqual([]);
});

test("a warm system keeps nothing that it does, and may declare no writes", () => {
  const stores = { phase: "warm", run: `(call $storage.set (text "key") (text "value"))` };
  const run = startWorld(watModSet(provider({ main: FILLS, warm: stores }))).step();
  expect(run.report("cache").faults).toMatchObject([{ kind: "denied" }]);
  const writes = { ...FILLS, phase: "warm", writes: ["transform"] };
  expect(() => loadWatWorld(provider({ warm: writes }))).toThrow(/has no "writes"/);
});
