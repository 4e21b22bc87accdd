// Work that grows with the world must cost fuel that grows with it, and the same after a restore.
import { expect, test } from "vitest";
import { World } from "../../../host/runtime/world.ts";
import { COUNT, HEAT, MINE, probe } from "./probe.ts";

const ROWS = 500;
const fuelOf = (world: World) => {
  const { fuelBudget, fuelLeft } = world.state.mods.named("aa");
  return fuelBudget - fuelLeft;
};

function crowd(count: number, components = {}) {
  return (run) => {
    run.world.editor.set(2, "aa:tag", {});
    for (let index = 0; index < count; index++) run.place("aa:class/crate", components);
  };
}

const tiles = (count: number) => (run) => {
  for (let x = 0; x < count; x++) run.world.editor.setField("aa:heat", 1, { xM: 16 * x, zM: 0 });
};
const keys = (count: number) => (run) => {
  const { storage } = run.world.state.mods.named("aa");
  for (let index = 0; index < count; index++) storage.set(`${index}`, new Uint8Array());
};

const QUERIES = {
  A: { with: ["aa:count"], without: ["aa:tag"], own: true },
  B: { with: ["aa:count", "aa:tag"] },
};

test.each([
  ["searching for a query's rows", "(drop (call $queries.count (i32.const 0)))", crowd],
  [
    "searching and finding none",
    "(drop (call $queries.count (i32.const 0)))",
    (count) => crowd(count, { "aa:tag": {} }),
  ],
  [
    "writing one row of a long column",
    `(call $queries.write (i32.const 1) ${COUNT} (i32s 1))`,
    crowd,
  ],
  ["listing tiles", `(call $fields.tiles ${HEAT} (out))`, tiles],
  ["listing keys", "(call $storage.keys (out))", keys],
])("%s costs at least a unit for each", (_, code, fill) => {
  const [few, many] = [0, ROWS].map((count) =>
    probe(code, { system: { queries: QUERIES }, setUp: fill(count) }),
  );
  expect(many.fault).toBeUndefined();
  expect(fuelOf(many.world) - fuelOf(few.world)).toBeGreaterThanOrEqual(ROWS);

  const restored = World.restore(many.modSet, many.world.snapshot(), { clock: false });
  restored.step();
  expect(fuelOf(restored)).toBe(fuelOf(many.step().world));
});

test("adding a component costs more for each of its fields", () => {
  const adding = (fieldCount: number) => {
    const fields = Array.from({ length: fieldCount }, (_, index) => [`f${index}`, { type: "int" }]);
    const components = {
      count: { fields: { n: { type: "int" } } },
      tag: { fields: Object.fromEntries(fields) },
    };
    return fuelOf(probe(`(call $entities.add ${MINE} (component "aa:tag"))`, { components }).world);
  };
  expect(adding(64) - adding(0)).toBeGreaterThanOrEqual(64 * 1000);
});

test("a stranger's components on a mod's entities cost that mod no fuel", () => {
  const code = `(call $queries.read (i32.const 0) ${COUNT} (out))
    (call $queries.write (i32.const 0) ${COUNT} (out-pointer) (out-length)) (call $spawning.despawn ${MINE})`;
  const setUp = ({ world }) => world.editor.set(2, "powered", {});
  expect(fuelOf(probe(code, { setUp }).world)).toBe(fuelOf(probe(code).world));
});

test("opening a session costs for each member of the party, real or not", () => {
  const opening = (members: number) => {
    const party = `(i32.const 32768) (i32.const ${members})`;
    const code = `(drop (call $hosting.open (text "aa:mission/none") (text "") ${party} (i32.const 0)))`;
    const run = probe(code, {
      caps: ["session.host"],
      world: { grants: { aa: ["session.host"] } },
    });
    expect(run.fault).toBeUndefined();
    return fuelOf(run.world);
  };
  expect(opening(ROWS) - opening(0)).toBeGreaterThanOrEqual(100 * ROWS);
});
