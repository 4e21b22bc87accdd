import { expect, test } from "vitest";
import { busiestMod } from "../../../kernel/physics/busiest-mod.ts";
import { CRATE, PhysicsWorld, part } from "../../fixtures/physics-world.ts";

/** Every triangle is the same large one, flat at y = 0. */
function heapOf(triangles: number) {
  const vertices = Float32Array.of(-20, 0, -20, 0, 0, 20, 20, 0, -20);
  return { vertices, indices: Uint32Array.from({ length: 3 * triangles }, (_, n) => n % 3) };
}

/** Squares of half a metre, two triangles each, flat at y = 0. */
function gridOf(side: number) {
  const corners = [0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 1];
  const lanes = Array.from({ length: 6 * side * side }, (_, n) => {
    const [square, corner] = [Math.floor(n / 6), 2 * (n % 6)];
    const [x, z] = [square % side, Math.floor(square / side)];
    return [(x + corners[corner]) / 2, 0, (z + corners[corner + 1]) / 2];
  });
  return { vertices: Float32Array.from(lanes.flat()), indices: Uint32Array.from(lanes.keys()) };
}

/** A floor of `aa`'s, 5 m up. */
function worldWith(mesh) {
  const floor = { motion: "static", parts: [part("root", { shape: "trimesh" })] };
  const models = { ofClass: () => ({ originOf: () => undefined, meshesOf: () => [mesh] }) };
  const mods = { aa: { classes: { floor, crate: CRATE } }, bb: { classes: { crate: CRATE } } };
  const world = new PhysicsWorld(mods, { models });
  world.put("aa:floor", [0, 5, 0]);
  return world;
}

const isHeldUp = (world: PhysicsWorld) => (crate: number) => world.position(crate)[1] > 5.4;

test("past a step's budget pairs pass through, at no cost to another mod, and after a restore too", () => {
  const world = worldWith(heapOf(8000));
  const crates = [-5, -3, -1, 1, 3, 5].map((x) => world.put("bb:crate", [x, 5.5, 0]));
  const own = world.put("aa:crate", [0, 5.5, -5]);
  const twin = world.step(2).twin();
  expect(twin.step(10).hash()).toBe(world.step(10).hash());
  // 32,768 pays for four lots of 8,000.
  expect(crates.filter(isHeldUp(world))).toHaveLength(4);
  expect(isHeldUp(world)(own)).toBe(true);
  expect(world.notices).toEqual([expect.stringContaining("aa: too many hulls or triangles")]);
  expect(busiestMod(world.physics)?.id).toBe("aa");
});

test("only the triangles near a thing count, so a fine floor holds a hundred crates", () => {
  const world = worldWith(gridOf(64));
  const crates = Array.from({ length: 100 }, (_, n) =>
    world.put("bb:crate", [1 + 3 * (n % 10), 5.5, 1 + 3 * Math.floor(n / 10)]),
  );
  expect(crates.every(isHeldUp(world.step(15)))).toBe(true);
  expect(world.notices).toEqual([]);
});
