import { describe, expect, test } from "vitest";
import { CONTENT_KINDS } from "../../../../kernel/formats/kinds.ts";
import { testEdits } from "./edit-cases.ts";
import { doc, edited, log, manifest, places, validate } from "./in-memory.ts";
import { SHOWCASE } from "./showcase.ts";

test("core is valid by itself", () => {
  expect(log({})).toEqual([]);
});

test("the smallest world, mod and system are valid", () => {
  expect(
    log({
      "world.json":
        '{"format":1,"kind":"world","base":"core:world/flat","mods":["tiny"],"components":{"rules":{"preset":"rules12"}}}',
      "tiny/mod.json": `{"format":1,"kind":"mod","id":"tiny","version":"1.0.0","title":"Tiny","authors":["a"],"license":"MIT","engine":"*",
        "role":"always","wasm":{"module":"tiny.wasm","caps":[],"fuelPerTick":100000,"memMB":1}}`,
      "tiny/main.json":
        '{"format":1,"kind":"system","id":"tiny:system/main","phase":"systems","mode":"deterministic"}',
    }),
  ).toEqual([]);
});

test("the showcase is valid and holds every content kind", () => {
  const { diagnostics, catalogue } = validate(SHOWCASE);
  expect(diagnostics).toEqual([]);
  expect(CONTENT_KINDS.filter((kind) => catalogue.ofKind(kind).length === 0)).toEqual([]);
});

test("one pass reports problems of syntax, shape, reference and meaning, even in one file", () => {
  const van = `{
  "format": 1, "kind": "class", "id": "acme:prop/van",
  "simm": "owned",
  "parts": [
    { "name": "body", "node": "Body", "physmat": "core:phys/stel", "collider": { "shape": "sphere", "dims": [1] } }
  ],
  "joints": [{ "a": "body", "b": "door", "type": "hinge", "anchor": [0, 0, 0], "limits": [0, 90] }],
  "systems": { "fuelKg": "40" },
}`;
  expect(
    log({ "acme/mod.json": manifest("acme"), "acme/van.json": van, "acme/bad.json": "{'a': 1}" }),
  ).toEqual([
    "acme/van.json:8:32 error: JSON allows no comma after the last item. Remove it.",
    'acme/bad.json:1:2 error: JSON has no single quotes. Use double quotes (").',
    'acme/van.json:3:11 error: unknown key "simm". Did you mean "sim"?',
    'acme/van.json:5:50 error: no physmat "core:phys/stel". Did you mean "core:phys/steel"?',
    'acme/van.json:7:34 error: no part "door". Use "body".',
    "acme/van.json:7:90 error: a hinge's limits are radians, from -2π to 2π. If these are degrees, write [0,1.5708].",
    'acme/van.json:8:26 error: "fuelKg" must be a number of at least 0, not "40". Remove the quotes.',
  ]);
});

describe("kinds and ids", () => {
  testEdits(SHOWCASE, "acme/shard.json", [
    ["$schema is allowed", { "#/$schema": "../class.json" }],
    [
      "a misspelt kind is blamed, and not what refers to it",
      { "#/kind": "clas" },
      "#/kind unknown-kind",
    ],
    ["a document needs a kind", { "#/kind": undefined }, "# missing-key"],
    ["a mod cannot hold a lock", { "#/kind": "lock" }, "#/kind unknown-kind"],
    ["a file that cannot be parsed is blamed alone", { "acme/shard.json": "{" }, "# json-syntax"],
    [
      "a file that is simply gone is missed where it is named",
      { "acme/shard.json": undefined, "acme/heist.json": undefined },
      "acme/bin.json#/destructible/gibs/0 unknown-reference",
    ],
    ["a missing id is blamed alone", { "#/id": undefined }, "# missing-key"],
    [
      "a newer format is refused by name, not key by key",
      { "#/format": 2, "#/novelty": 1 },
      "#/format newer-format",
    ],
    ["an id is in lower case", { "#/id": "acme:gib/Shard" }, "#/id invalid-value"],
    ["an id has no dot", { "#/id": "acme:gib/sh.ard" }, "#/id invalid-value"],
    ["an id has no double underscore", { "#/id": "acme:gib/sh__ard" }, "#/id invalid-value"],
    ["an id may have more segments", { "acme/x.json": doc("class", "acme:prop/a/b-2") }],
    [
      "a mod defines ids only in its own namespace",
      { "#/id": "burg:gib/shard" },
      "#/id foreign-id",
    ],
    [
      "a kind fixes the type in its ids",
      { "acme/thud.json#/id": "acme:noise/thud" },
      "acme/thud.json#/id invalid-value",
    ],
    [
      "a class may not take a reserved type",
      { "acme/x.json": doc("class", "acme:phys/x") },
      "acme/x.json#/id bad-id",
    ],
    [
      "an abstract class may have a one-segment id",
      { "acme/x.json": doc("class", "acme:x", { abstract: true }) },
    ],
    [
      "any other class may not",
      { "acme/x.json": doc("class", "acme:x") },
      "acme/x.json#/id bad-id",
    ],
    [
      "an id means one document",
      { "acme/x.json": doc("class", "acme:gib/shard") },
      "acme/x.json#/id duplicate-id",
    ],
    [
      "two events cannot share a name",
      {
        "acme/x.json": doc("event", "acme:event/a-1"),
        "acme/y.json": doc("event", "acme:event/a1"),
      },
      "acme/y.json#/id duplicate-id",
    ],
  ]);
});

describe("references", () => {
  testEdits(SHOWCASE, "acme/bin.json", [
    [
      "a reference must lead somewhere",
      { "#/parts/0/physmat": "acme:phys/none" },
      "#/parts/0/physmat unknown-reference",
    ],
    [
      "a reference must lead to the right kind",
      { "#/extends/0": "acme:phys/hdpe" },
      "#/extends/0 wrong-kind",
    ],
    [
      "another mod must be a dependency",
      { "burg/lamp.json#/parts/0/physmat": "acme:phys/hdpe" },
      "burg/lamp.json#/parts/0/physmat undeclared-dependency",
    ],
    [
      "an abstract class cannot be spawned",
      { "#/destructible/gibs/0": "core:prop_physics" },
      "#/destructible/gibs/0 abstract-class",
    ],
    [
      "an optional mod that is loaded must have what is named",
      { "extra/mod.json": manifest("extra"), "#/destructible/spawnOnBreak": "extra:prop/x" },
      "#/destructible/spawnOnBreak unknown-reference",
    ],
  ]);
});

describe("asset paths", () => {
  const at = (path: string) => ({ "#/lods/0/mesh": path });
  testEdits(SHOWCASE, "acme/bin.json", [
    ["the file must exist", at("mesh/box.glb"), "#/lods/0/mesh missing-file"],
    ["case must match", at("mesh/Bin.glb"), "#/lods/0/mesh wrong-case"],
    ["folders are separated by slashes", at("mesh\\bin.glb"), "#/lods/0/mesh wrong-case"],
    ["a path does not start with a dot", at("./mesh/bin.glb"), "#/lods/0/mesh wrong-case"],
    ["a path stays inside the mod", at("../burg/bin.glb"), "#/lods/0/mesh bad-path"],
    ["a path is not absolute", at("C:\\mesh\\bin.glb"), "#/lods/0/mesh bad-path"],
    ["a path is not a URL", at("https://example.invalid/bin.glb"), "#/lods/0/mesh outside-address"],
    ["nor one without a scheme", at("//example.invalid/bin.glb"), "#/lods/0/mesh outside-address"],
    ["a mesh is a glTF file", at("tex/green.png"), "#/lods/0/mesh wrong-file-type"],
  ]);

  test("a wrong spelling is answered with the real one", () => {
    const { diagnostics } = validate(
      edited(SHOWCASE, { "acme/green.json#/albedo": "Tex/green.PNG" }),
    );
    expect(diagnostics.map(({ message }) => message)).toEqual([
      '"Tex/green.PNG" is spelt "tex/green.png" in the mod. Write it exactly so.',
    ]);
  });
});

describe("old keys and values", () => {
  const suspension = "acme/van.json#/components/vehicle/wheels/0/suspension";
  const buoyancy = { pontoons: [[0, 0, 0]], volumeM3: 1, fillRate: 1 };
  test.each([
    [
      { [`${suspension}/stiffnessNpm`]: undefined, [`${suspension}/stiffnessNm`]: 1 },
      'Use "stiffnessNpm".',
    ],
    [
      { [`${suspension}/dampingNspm`]: undefined, [`${suspension}/dampingNsm`]: 1 },
      'Use "dampingNspm".',
    ],
    [{ [`${suspension}/antiRollNm`]: 1 }, 'Use "antiRollNpm".'],
    [{ "acme/bin.json#/systems/buoyancy": buoyancy }, 'Use "fillM3s".'],
    [{ "acme/bin.json#/destructible/onBreak": "acme:gib/shard" }, 'Use "spawnOnBreak".'],
    [{ "acme/bin.json#/components/power": { role: "source" } }, 'Move it to "systems".'],
    [{ "acme/bin.json#/components/fuelKg": {} }, 'Move it to "systems".'],
    [{ "acme/hdpe.json#/penetration": 1 }, 'Use "absorbJm".'],
    [{ "acme/cap.json#/state": "approved" }, "approvals list"],
    [{ "acme/tartan.json#/state": "approved" }, "approvals list"],
    [{ "acme/rot.json#/rateHz": 30 }, 'Use "every"'],
    [{ "acme/buzz.json#/phase": "present" }, 'Use "post".'],
    [{ "acme/rot.json#/phase": "clock" }, 'Use "environment".'],
    [{ "acme/rot.json#/phase": "fields" }, 'Use "systems".'],
    [{ "acme/rot.json#/phase": "rules" }, 'Use "systems".'],
    [{ "acme/rot.json#/phase": "motion" }, 'Use "physics".'],
    [{ "acme/mod.json#/wasm/caps/0": "net.none" }, "nothing to deny"],
    [{ "acme/mod.json#/wasm/caps/0": "io.fire" }, 'Use "io.fire:own" or "io.fire:leased".'],
    [{ "acme/yard.json#/entries/0/conns/0/once": true }, 'Use "times": 1.'],
    [{ "acme/barks.json#/entries/5/publish_name": true }, 'Use "publishName".'],
    [{ "acme/barks.json#/entries/4/content": { rating: 12 } }, 'Use "language".'],
    [{ "world.json#/components/rules/gore": true }, "A preset takes no overrides"],
  ])("%j gets one error that says %s", (edits, fix) => {
    expect(log(edited(SHOWCASE, edits))).toEqual([expect.stringContaining(fix)]);
  });
});

describe("bounds on the report", () => {
  const lost = (n: number) => doc("class", `acme:prop/p${n}`, { extends: ["acme:prop/nowhere"] });

  test("past 1,000 errors the rest are counted", () => {
    const files = Object.fromEntries(
      Array.from({ length: 1500 }, (_, n) => [`acme/${n}.json`, lost(n)]),
    );
    const { diagnostics } = validate({ "acme/mod.json": manifest("acme"), ...files });
    expect(diagnostics).toHaveLength(1001);
    expect(diagnostics[1000].message).toBe(
      "500 more errors are not listed. Fix these, then check again.",
    );
  });

  test("one file full of errors does not hide another's", () => {
    const flood = doc("overlay", "acme:overlay/a", {
      layer: "overlay",
      entries: Array(50_000).fill(0),
    });
    const found = places({
      "acme/mod.json": manifest("acme"),
      "acme/a.json": flood,
      "acme/b.json": lost(0),
    });
    expect(found).toHaveLength(102);
    expect(found).toContain("acme/b.json#/extends/0 unknown-reference");
  });
});
