import { expect, test } from "vitest";
import { loadOrder } from "../../../../host/packages/load-order.ts";
import { dataMod, json, load, manifest, places, refusal, world } from "../sample-mods.ts";

const idsOf = ({ modSet }) => modSet.mods.map(({ id }) => id);

test("two mods that each list the other as optional both load, in a fixed order, with a warning", () => {
  const mods = {
    aa: dataMod("aa", { optional: { bb: "*" } }),
    bb: dataMod("bb", { optional: { aa: "*" } }),
  };
  for (const listed of [
    ["aa", "bb"],
    ["bb", "aa"],
  ]) {
    const loaded = load(world(listed), mods);
    expect(idsOf(loaded)).toEqual(["core", "aa", "bb"]);
    expect(places(loaded.warnings)).toEqual([
      "warning load-order-cycle mods/aa/mod.json#/optional/bb",
    ]);
  }
});

test("a listed optional mod that lacks a dependency gives one error, naming it and who needs it", () => {
  const mods = {
    aa: dataMod("aa", { optional: { bb: "*" } }),
    bb: dataMod("bb", { depends: { cc: "*" } }),
  };
  const diagnostics = refusal(() => load(world(["aa", "bb"]), mods));
  expect(places(diagnostics)).toEqual(["error missing-mod mods/bb/mod.json#/depends/cc"]);
  expect(diagnostics[0].message).toMatch(
    /^"bb" 1.0.0 needs "cc", but there is no mod "cc" in the mods folder/,
  );
});

test.each([[["1.0.0", "2.0.0"]], [["1.0.0"]], [["2.0.0"]], [["3.0.0"]], [[]]])(
  "ranges that cannot agree give one error, naming both mods and both ranges, given %j",
  (versions) => {
    const mods = {
      aa: dataMod("aa", { depends: { lib: "^1" } }),
      bb: dataMod("bb", { depends: { lib: "^2" } }),
      ...Object.fromEntries(
        versions.map((version) => [`lib-${version}`, dataMod("lib", { version })]),
      ),
    };
    const diagnostics = refusal(() => load(world(["aa", "bb"]), mods));
    expect(diagnostics).toHaveLength(1);
    expect(diagnostics[0].message).toContain('"aa" 1.0.0 needs "lib" ^1');
    expect(diagnostics[0].message).toContain('"bb" 1.0.0 needs "lib" ^2');
  },
);

test("separate failures are reported together, and a shared cause once", () => {
  const mods = {
    aa: dataMod("aa", { depends: { bb: "*" } }),
    bb: dataMod("bb", { depends: { cc: "*" } }),
  };
  expect(places(refusal(() => load(world(["aa", "bb", "nope"]), mods))).sort()).toEqual([
    "error missing-mod mods/bb/mod.json#/depends/cc",
    "error missing-mod world.json#/mods/2",
  ]);
});

test("a circle of dependencies is an error that shows the path", () => {
  const needs = (id, other) => dataMod(id, { depends: { [other]: "*" } });
  const mods = {
    aa: needs("aa", "cc"),
    bb: needs("bb", "dd"),
    cc: needs("cc", "bb"),
    dd: needs("dd", "cc"),
  };
  const [error] = refusal(() => load(world(["aa"]), mods));
  expect(error.message).toContain("bb -> dd -> cc -> bb");
});

test("load order is core, then dependencies first, with ties by code unit", () => {
  const mods = [
    { id: "zz" },
    { id: "aa", depends: { zz: "*" } },
    { id: "b_" },
    { id: "b9", loadAfter: ["absent"] },
    { id: "ba", loadAfter: ["aa"] },
    { id: "core" },
  ];
  expect(loadOrder(mods).order).toEqual(["core", "b9", "b_", "zz", "aa", "ba"]);
});

test("in a cycle it is a soft link that gives way, never a dependency", () => {
  const mods = [
    { id: "aa", depends: { bb: "*" } },
    { id: "bb", loadAfter: ["aa"] },
  ];
  expect(loadOrder(mods)).toEqual({ order: ["bb", "aa"], brokenCycles: [["bb", "aa", "bb"]] });
});

test("a mod that cannot be read is the error if it is needed, and a warning if not", () => {
  const mods = { aa: dataMod("aa"), "bb-1.0": { "mod.json": "{ oops" } };
  expect(places(refusal(() => load(world(["bb"]), mods)))).toEqual([
    "error json-syntax mods/bb-1.0/mod.json#",
  ]);
  expect(places(load(world(["aa"]), mods).warnings)).toEqual([
    "warning json-syntax mods/bb-1.0/mod.json#",
  ]);
});

test("of two copies of one version the first loads, with a warning", () => {
  const loaded = load(world(["aa"]), { aa: dataMod("aa"), copy: dataMod("aa") });
  expect(loaded.mods[1].files.location).toBe("mods/aa");
  expect(places(loaded.warnings)).toEqual(["warning second-copy mods/copy/mod.json#/version"]);
});

test.each([
  [{ depends: { lib: "latest" } }, "invalid-range mods/aa/mod.json#/depends/lib"],
  [{ engine: "one" }, "invalid-range mods/aa/mod.json#/engine"],
  [{ version: "1.0.0-01" }, "invalid-value mods/aa/mod.json#/version"],
])("%j is refused where it is written", (rest, place) => {
  const mods = { aa: { "mod.json": json(manifest("aa", rest)) } };
  expect(places(refusal(() => load(world(["aa"]), mods)))).toEqual([`error ${place}`]);
});

test("a world's range and engine are checked", () => {
  const mods = { aa: dataMod("aa") };
  expect(places(refusal(() => load(world(["aa@new"]), mods)))).toEqual([
    "error invalid-range world.json#/mods/0",
  ]);
  expect(places(refusal(() => load(world([], { engine: "9.0.0" }), {})))).toEqual([
    "error wrong-engine world.json#/engine",
  ]);
});

test("ids that JavaScript objects also use are ordinary ids", () => {
  const mods = {
    one: dataMod("constructor", { depends: { ["__proto__"]: "*" } }),
    two: dataMod("__proto__"),
  };
  const loaded = load(world(["constructor"], { grants: {}, limits: {}, settings: {} }), mods);
  expect(idsOf(loaded)).toEqual(["core", "__proto__", "constructor"]);
  expect(loaded.modSet.mods[2].dependencies).toEqual(["__proto__"]);
});
