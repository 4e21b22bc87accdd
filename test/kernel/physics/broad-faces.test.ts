import { expect, test } from "vitest";
import { CRATE, part, withClasses } from "../../fixtures/physics-world.ts";

function prism(sides: number, radiusM: number, [low, high]: number[]): number[][] {
  return Array.from({ length: sides }, (_, side) => (2 * Math.PI * side) / sides).flatMap((angle) =>
    [low, high].map((y) => [radiusM * Math.cos(angle), y, radiusM * Math.sin(angle)]),
  );
}

function modelsOf(points: number[][]) {
  const mesh = { vertices: Float32Array.from(points.flat()), indices: Uint32Array.of(0, 1, 2) };
  return { ofClass: () => ({ originOf: () => undefined, meshesOf: () => [mesh] }) };
}

const hull = [part("root", { shape: "hull" })];

test.each([6, 16, 32])("a barrel with %i sides stands on its base, and sleeps", (sides) => {
  const models = modelsOf(prism(sides, 0.3, [0, 0.9]));
  const world = withClasses({ barrel: { parts: hull } }, { models });
  const barrel = world.put("aa:barrel", [0, 0.05, 0]);
  expect(world.step(120).part(barrel).centre[1]).toBeCloseTo(0.45, 2);
  expect(world.physics.movers.awake).toHaveLength(0);
});

const platform = prism(11, 20, [-1, 1]);

test.each([
  [
    "the base world",
    { base: { id: "core:world/x", colliders: [{ shape: "hull", points: platform }] } },
  ],
  ["a class", { models: modelsOf(platform) }],
])("crates sleep anywhere on a many-sided platform of %s", (_, definition) => {
  const classes = { crate: CRATE, platform: { motion: "static", parts: hull } };
  const world = withClasses(classes, definition);
  if ("models" in definition) world.put("aa:platform", [0, 0, 0]);
  const crates = prism(7, 15, [1.55, 1.55])
    .filter((_, index) => index % 2 === 0)
    .map((position) => world.put("aa:crate", position));
  world.step(120);
  for (const crate of crates) expect(world.position(crate)[1]).toBeCloseTo(1.5, 2);
  expect(world.physics.movers.awake).toHaveLength(0);
});
