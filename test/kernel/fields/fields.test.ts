import { describe, expect, test } from "vitest";
import { kernelWorld } from "../../fixtures/kernel-world.ts";
import { oneCall } from "../one-call.ts";

const HEAT = { cellM: 2, min: 0, max: 300, default: 20, contributions: { max: 10, rangeM: 5 } };
const RAMP = Float32Array.from({ length: 256 }, (_, index) => index);
const [WORLD, STOVE, CARRIER, ROCK] = [1, 2, 3, 4];
const SYSTEM = { fieldsWritten: ["pp:heat", "pp:sealed", "heat"] };

const modsWith = (limits = {}) => ({
  pp: { limits, fields: { heat: HEAT, sealed: { cellM: 1, min: 0, max: 1 } } },
  aa: { limits, components: { burner: {}, score: { world: true } }, classes: { stove: {} } },
  bb: { classes: { carrier: { components: { "aa:burner": {} } }, rock: {} } },
});

function placeSources(world): void {
  for (const id of ["aa:class/stove", "bb:class/carrier", "bb:class/rock"]) world.place(id);
}

function callAs(as: string, run, { limits = {}, setUp = (_world) => {} } = {}) {
  const setting = { as, system: SYSTEM, setUp: (world) => [placeSources(world), setUp(world)] };
  const outcome = oneCall(modsWith(limits), setting, (call, named) =>
    run(call.fields, named.field("pp:heat"), named),
  );
  return { ...outcome, heatAt: (xM, zM) => outcome.world.editor.sample("pp:heat", xM, zM) };
}

const adding = (amount: number, { source = STOVE, xM = 0, zM = 0 } = {}) => ({
  source,
  xM,
  zM,
  amount,
});

describe("the provider", () => {
  test("writes tiles of 16 by 16 cells, x varying fastest, on either side of the origin", () => {
    const { heatAt } = callAs("pp", (fields, heat) => fields.writeTile(heat, -1, 1, RAMP));
    // The tile covers x from -32 to 0 and z from 32 to 64.
    expect([heatAt(-32, 32), heatAt(-30, 32), heatAt(-32, 34), heatAt(-0.01, 63.9)]).toEqual([
      0, 1, 16, 255,
    ]);
    expect([heatAt(0, 32), heatAt(-32.01, 32), heatAt(-1, 64), heatAt(1e30, 0)]).toEqual([
      20, 20, 20, 20,
    ]);
  });

  test("sets the background, to which a cleared tile returns", () => {
    const { heatAt, world } = callAs("pp", (fields, heat) => {
      fields.writeTile(heat, 0, 0, RAMP);
      fields.writeTile(heat, 1, 0, RAMP);
      fields.clearTile(heat, 0, 0);
      fields.setBackground(heat, 7);
    });
    expect([heatAt(2, 0), heatAt(34, 0), world.mod("pp").fieldTiles]).toEqual([7, 1, 1]);
  });

  test("finds tiles listed by z and then x, in whatever order they came and went", () => {
    const { world } = callAs("pp", (fields, heat) => {
      for (const [x, z] of [
        [1, 1],
        [5, -1],
        [0, 0],
        [-9, 1],
        [-5, -1],
      ])
        fields.writeTile(heat, x, z, RAMP);
      fields.clearTile(heat, 0, 0);
    });
    const grid = world.state.gridOf(world.state.vocabulary.fields.named("pp:heat"));
    expect(grid.sortedTiles().map(({ x, z }) => `${x},${z}`)).toEqual([
      "-5,-1",
      "5,-1",
      "-9,1",
      "1,1",
    ]);
  });

  test("is told, without a fault, when it has no tile to spare or is off the map", () => {
    const write = (fields, heat) =>
      [0x8000, 0, 1, 2, 1].map((x) => fields.writeTile(heat, x, 0, RAMP));
    const { result, world } = callAs("pp", write, { limits: { fieldTiles: 2 } });
    expect(result).toEqual([false, true, true, false, true]);
    expect(world.mod("pp").fieldTiles).toBe(2);
  });

  test.each([
    ["cannot be 301", (fields, heat) => fields.writeTile(heat, 0, 0, RAMP.with(255, 301))],
    ["256 cells, not 255", (fields, heat) => fields.writeTile(heat, 0, 0, RAMP.subarray(1))],
    ["cannot be -1", (fields, heat) => fields.setBackground(heat, -1)],
    ["cannot be NaN", (fields, heat) => fields.setBackground(heat, Number.NaN)],
  ])("is held to the field's bounds: %s", (message, run) => {
    expect(callAs("pp", run).fault).toMatchObject({
      kind: "invalid",
      message: expect.stringContaining(message),
    });
  });

  test("cannot pass its tiles by clearing a stranger's and adding to it", () => {
    const run = (fields, heat, named) => {
      fields.clearTile(heat, 0, 0);
      fields.contribute(heat, adding(1, { source: named.spawn("pp:class/rock") }));
    };
    const mods = modsWith({ fieldTiles: 0 });
    mods.pp.classes = { rock: {} };
    const setUp = (world) => world.editor.setField("pp:heat", 1, { xM: 0, zM: 0 });
    const { world, fault } = oneCall(mods, { as: "pp", system: SYSTEM, setUp }, (call, named) =>
      run(call.fields, named.field("pp:heat"), named),
    );
    expect([fault, world.mod("pp").fieldTiles]).toEqual([undefined, 0]);
  });
});

describe("another mod", () => {
  test.each([
    ["write a tile", (fields, heat) => fields.writeTile(heat, 0, 0, RAMP)],
    ["clear a tile", (fields, heat) => fields.clearTile(heat, 0, 0)],
    ["set the background", (fields, heat) => fields.setBackground(heat, 1)],
  ])("may not %s", (_, run) => {
    expect(callAs("aa", run).fault.message).toContain('only the provider of "pp:heat" may set it');
  });

  test.each([
    ["its own entity", STOVE],
    ["an entity whose class opted in", CARRIER],
  ])("adds to one cell near %s, and pays for the tile", (_, source) => {
    const { heatAt, world } = callAs("aa", (fields, heat) =>
      fields.contribute(heat, adding(4, { source, xM: 3, zM: 4 })),
    );
    expect([heatAt(3, 4), heatAt(1, 4)]).toEqual([24, 20]);
    expect([world.mod("aa").fieldTiles, world.mod("pp").fieldTiles]).toEqual([1, 0]);
  });

  test.each([
    ["from a stranger's entity", adding(1, { source: ROCK }), "may not contribute from entity 4"],
    [
      "from the world, which carries its globals",
      adding(1, { source: WORLD }),
      "may not contribute from entity 1",
    ],
    ["out of range", adding(1, { xM: 3, zM: 4.01 }), "only within 5 m of entity 2"],
    ["NaN", adding(Number.NaN), "cannot add NaN"],
    ["at infinity", adding(1, { xM: Infinity, zM: -Infinity }), "cannot add 1"],
  ])("may not add %s", (_, contribution, message) => {
    expect(
      callAs("aa", (fields, heat) => fields.contribute(heat, contribution)).fault.message,
    ).toContain(message);
  });

  test("may not add to a field that takes no contributions", () => {
    const { fault } = callAs("aa", (fields, _, named) =>
      fields.contribute(named.field("pp:sealed"), adding(1)),
    );
    expect(fault.message).toContain("takes no contributions");
  });

  test.each([
    ["the field has no provider", "heat", {}],
    ["it has no tile to spare", "pp:heat", { limits: { fieldTiles: 0 } }],
    ["its source has gone", "pp:heat", { setUp: (world) => world.state.entities.destroy([STOVE]) }],
  ])("adds nothing, without a fault, when %s", (_, field, options) => {
    const { result, fault } = callAs(
      "aa",
      (fields, _heat, named) => fields.contribute(named.field(field), adding(1)),
      options,
    );
    expect([result, fault]).toEqual([false, undefined]);
  });

  test.each([
    [20, [6, 6, 6], 30],
    [20, [-1e30], 10],
    [295, [10], 300],
    [300, [10, -20], 290],
  ])(
    "takes a cell from %d by %j to %d: within the bounds of field and tick",
    (start, amounts, end) => {
      const add = (fields, heat) =>
        amounts.map((amount) => fields.contribute(heat, adding(amount)));
      const setUp = (world) => world.editor.setField("pp:heat", start);
      expect(callAs("aa", add, { setUp }).heatAt(0, 0)).toBe(end);
    },
  );

  test("has one bound across its systems, which is its own and is new each tick", () => {
    const heating = (source: number) => ({
      ...SYSTEM,
      run: (call, named) => call.fields.contribute(named.field("pp:heat"), adding(8, { source })),
    });
    const mods = modsWith();
    mods.aa.systems = { one: heating(STOVE), two: heating(STOVE) };
    mods.bb.systems = { one: heating(ROCK) };
    const world = kernelWorld(mods);
    placeSources(world);
    expect(world.step(3).editor.sample("pp:heat", 0, 0)).toBe(20 + 3 * (10 + 8));
  });
});

test("a background of -0 at a bound of 0 is restored bit for bit", () => {
  const { world } = callAs("pp", (fields, heat) => fields.setBackground(heat, -0));
  const restored = kernelWorld(modsWith(), { snapshot: world.snapshot() });
  expect(restored.editor.sample("pp:heat", 0, 0)).toBe(-0);
});
