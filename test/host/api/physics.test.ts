// The physics and damage interfaces, from real WebAssembly.
import { describe, expect, test } from "vitest";
import { part } from "../../fixtures/physics-world.ts";
import { keep, probe } from "./probe.ts";

const caps = ["physics.query", "physics.force", "damage.deal"];
const cube = (name: string, x = 0) => part(name, { physmat: "core:phys/wood", offset: [x, 0, 0] });
const classes = {
  crate: { components: { "aa:count": {} } },
  block: { parts: [cube("root")], destructible: { mode: "none", health: 100 } },
  train: { parts: [cube("a"), cube("b", 2), cube("c", 4)] },
};
const [BLOCK, STRANGERS, TRAIN] = [4, 5, 6];

/** Cubes of 1 m and 10 kg, 10 m up: `aa`'s at x = 0, `bb`'s at x = 5, and three in one at z = 50. */
function run(code: string, options = {}) {
  const setUp = ({ place }) => {
    place("aa:class/block", { transform: { position: [0, 10, 0] } });
    place("aa:class/block", { transform: { position: [5, 10, 0] } }, "bb");
    place("aa:class/train", { transform: { position: [0, 10, 50] } });
  };
  return probe(code, { caps, classes, setUp, system: { queries: {} }, ...options });
}

/** A pointer and a length in elements. */
const ids = (...values: number[]) =>
  `(f32list ${[...new Float32Array(Uint32Array.from(values).buffer)].join(" ")})`;
const rays = (lanes: string, ...ignored: number[]) =>
  `(call $physics.rays (f32list ${lanes}) ${ids(...ignored)} (out))`;
const overlaps = (radiusM: number) =>
  `(call $physics.overlaps (f32.const 2) (f32.const 10) (f32.const 0) (f32.const ${radiusM}) (out))`;
const push = (entity: number, lanes = "20 0 0") =>
  `(call $physics.push ${ids(entity)} (f32list ${lanes}))`;
const deal = (entity: number, joules: number | string, index = 0) =>
  `(call $damage.deal (i32.const ${entity}) (i32.const ${index}) (f32.const ${joules}) (i32.const 0))`;
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 1));

test("rays give a distance, a normal, a friction, an entity, a part and a material each", () => {
  const down = (x: number, z: number) => `${x} 20 ${z} 0 -1 0 99`;
  const lanes = `${down(4, 50)} ${down(0, 0)} 0 20 0 0 1 0 99`;
  const { list, world } = run(rays(lanes, 0, BLOCK, 0));
  const [floats, words] = [list(Float32Array), list(Uint32Array)];
  const wood = world.state.documents.find("core:phys/wood");
  expect(floats.slice(0, 5)).toEqual(near([9.5, 0, 1, 0, wood.resolve().friction]));
  expect(words.slice(5, 8)).toEqual([TRAIN, 2, wood.handle]);
  expect([floats[8], words[13]]).toEqual([20, 0]);
  expect(floats[16]).toBe(-1);
});

test("a ray passes through every part of what it ignores", () => {
  const along = "-9 10 50 1 0 0 99";
  const distances = run(rays(`${along} ${along}`, BLOCK, TRAIN)).list(Float32Array);
  expect([distances[0], distances[8]]).toEqual([8.5, -1]);
});

test("an overlap finds what has a face within the radius, whoever owns it", () => {
  expect(run(overlaps(2)).list(Uint32Array)).toEqual([BLOCK]);
  expect(run(overlaps(11)).list(Uint32Array)).toEqual([BLOCK, STRANGERS]);
});

test("pushes, twists and damage reach the mod's own things", () => {
  const { editor } = run(`${push(TRAIN, "60 0 0")} ${deal(BLOCK, 30)}
    (call $physics.push-at ${ids(BLOCK, 0)} (f32list 0 0 10 -0.5 10 0))
    (call $physics.twist ${ids(BLOCK, 0)} (f32list 0 0 5))`);
  expect(editor.get(TRAIN, "dynamics").velocity[0]).toBeCloseTo(60 / 30);
  // A cube's inertia is m a² / 6, and each moment is 5 N·m·s.
  const { velocity, angularVelocity } = editor.get(BLOCK, "dynamics");
  expect([velocity[2], ...angularVelocity]).toEqual(near([1, 0, 3, 3]));
  expect(editor.get(BLOCK, "health")).toEqual({ hp: 70 });
});

test("may-push and may-deal tell its own from a stranger's, and from what is not there", () => {
  const asks = ["physics.may-push", "damage.may-deal"].flatMap((name) =>
    [BLOCK, STRANGERS, 0].map((entity) => `(call $${name} (i32.const ${entity}))`),
  );
  const { numbers } = run(asks.map((ask, slot) => keep(slot, ask)).join(" "));
  expect(numbers(6)).toEqual([1, 0, 0, 1, 0, 0]);
});

test.each([
  ["denied", "belongs to bb", push(STRANGERS)],
  ["denied", "belongs to bb", deal(STRANGERS, 1)],
  ["invalid", "must be finite", push(BLOCK, "NaN 0 0")],
  ["invalid", "must be finite", `(call $physics.twist ${ids(BLOCK, 0)} (f32list 0 Infinity 0))`],
  ["invalid", "each record takes", push(BLOCK, "1 2")],
  ["invalid", "from 0 to 64 m", overlaps(65)],
  ["invalid", "not NaN", deal(BLOCK, "nan")],
  ["invalid", "not -1", deal(BLOCK, -1)],
  ["invalid", "no class has a part 128", deal(BLOCK, 1, 128)],
])("%s: %s", (kind, text, code) => {
  const { fault, editor } = run(`${push(BLOCK)} ${code}`);
  expect(fault).toMatchObject({ kind, message: expect.stringContaining(text) });
  expect(editor.get(BLOCK, "dynamics").velocity[0]).toBe(0);
});

describe("prices", () => {
  const fuelOf = (code: string) => {
    const { fuelBudget, fuelLeft } = run(code).world.state.mods.named("aa");
    return fuelBudget - fuelLeft;
  };

  test.each([
    ["a ray's length", rays("0 20 0 0 1 0 100", 0), rays("0 20 0 0 1 0 600", 0), 500 * 10],
    ["what a ray starts inside", rays("0 20 0 0 1 0 1", 0), rays("0 10 0 0 1 0 1", 0), 2000],
    ["the colliders in an overlap", overlaps(2), overlaps(3), 1000],
    ["the parts that share a push", push(BLOCK), push(TRAIN), 2 * 500],
  ])("grow with %s", (_, less, more, extra) => {
    expect(fuelOf(more) - fuelOf(less)).toBeGreaterThanOrEqual(extra);
  });
});
