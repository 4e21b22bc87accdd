import { expect, test } from "vitest";
import { orderSystems } from "../../../kernel/schedule/order.ts";
import { kernelWorld } from "../../fixtures/kernel-world.ts";

/** Each call as `mod/name`, for mods given as tables of manifests. */
function callsOf(manifests, ticks = 1) {
  const calls = [];
  const mods = Object.entries(manifests).map(([mod, systems]) => {
    const logging = Object.entries(systems).map(([name, manifest]) => [
      name,
      { ...manifest, run: () => calls.push(`${mod}/${name}`) },
    ]);
    return [mod, { systems: Object.fromEntries(logging) }];
  });
  kernelWorld(Object.fromEntries(mods)).step(ticks);
  return calls;
}

test("phases run in their order, whatever the ids", () => {
  const phases = ["post", "physics", "systems", "environment", "input"];
  const aa = Object.fromEntries(phases.map((phase, index) => [`s${index}`, { phase }]));
  expect(callsOf({ aa })).toEqual(["aa/s4", "aa/s3", "aa/s2", "aa/s1", "aa/s0"]);
});

test("within a phase, ids decide by code unit, and load order does not", () => {
  expect(callsOf({ zz: { a: {} }, aa: { b_c: {}, b2: {}, "b-c": {} } })).toEqual([
    "aa/b-c",
    "aa/b2",
    "aa/b_c",
    "zz/a",
  ]);
});

test("after and before come ahead of ids, and the lowest ready id always goes next", () => {
  const aa = { a: { after: ["aa:system/c"] }, b: {}, c: {}, d: {} };
  const zz = { early: { before: ["aa:system/d"] }, late: {} };
  expect(callsOf({ aa, zz })).toEqual(["aa/b", "aa/c", "aa/a", "zz/early", "aa/d", "zz/late"]);
});

test("a neighbour that is not loaded is ignored", () => {
  const aa = { a: { after: ["gone:system/x"], before: ["gone:system/y"] } };
  expect(callsOf({ aa })).toEqual(["aa/a"]);
});

test("a cycle is shown without the systems that only wait for it", () => {
  const waits = { a: ["b"], b: ["c"], c: ["b"], d: [] };
  const systems = Object.entries(waits).map(([id, after]) => ({ id, after, phase: "systems" }));
  expect(orderSystems(systems).cycle).toEqual(["b", "c", "b"]);
});

test("every: k runs on the ticks that k divides", () => {
  const ticks = [];
  const main = { every: 3, run: (_, named) => ticks.push(named.tick) };
  kernelWorld({ aa: { systems: { main } } }).step(10);
  expect(ticks).toEqual([0, 3, 6, 9]);
});

test("a later system sees an earlier one's changes in the same tick", () => {
  const seen = [];
  const reader = { reads: ["aa:score"], run: (_, named) => seen.push(named.get(1, "aa:score.n")) };
  const writer = { writes: ["aa:score"], run: (_, named) => named.set(1, "aa:score.n", 5) };
  const score = { world: true, fields: { n: { type: "int" } } };
  kernelWorld({
    aa: { components: { score }, systems: { a: reader, b: writer, c: reader } },
  }).step();
  expect(seen).toEqual([0, 5]);
});
