import { expect, test } from "vitest";
import { setKinematic, setSolid } from "../../../kernel/physics/bodies/switches.ts";
import { part, withClasses } from "../../fixtures/physics-world.ts";

/** A deck that hangs in the air, with a hatch beside it. */
const LOFT = {
  fused: true,
  motion: "kinematic",
  parts: [part("deck", { mass: 60 }), part("hatch", { dims: [2, 1, 2], offset: [2, 0, 0] })],
  joints: [{ a: "deck", b: "hatch", type: "fixed", anchor: [1, 0, 0] }],
};

function loftAt(heightM: number) {
  const world = withClasses({ loft: LOFT, crate: { parts: [part()] } });
  const loft = world.put("aa:loft", [0, heightM, 0]);
  world.step();
  return { world, loft };
}

test("what rests on a part falls when it is made passable, and it holds again once solid", () => {
  const { world, loft } = loftAt(5);
  const first = world.put("aa:crate", [2, 6, 0]);
  world.step(180);
  expect(world.position(first)[1]).toBeCloseTo(6, 1);

  setSolid(world.physics, loft, 1, false);
  const twin = world.twin();
  for (const one of [world, twin]) {
    one.step(120);
    expect(one.position(first)[1]).toBeCloseTo(0.5, 1);
    setSolid(one.physics, loft, 1, true);
    const second = one.put("aa:crate", [2, 7, 0]);
    one.step(120);
    expect(one.position(second)[1]).toBeCloseTo(6, 1);
  }
  expect(twin.hash()).toBe(world.hash());
});

test("the first part cannot be made passable", () => {
  const { world, loft } = loftAt(5);
  setSolid(world.physics, loft, 0, false);
  world.step();
  expect(world.physics.queries.ray([0, 9, 0], [0, -1, 0], 9)?.entity).toBe(loft);
});

test("a kinematic body falls once it is released, and stops when it is taken back", () => {
  const { world, loft } = loftAt(50);
  setKinematic(world.physics, loft, false);
  const twin = world.twin();
  for (const one of [world, twin]) {
    one.step(60);
    expect(one.dynamics(loft).velocity[1]).toBeCloseTo(-9.81, 1);
    setKinematic(one.physics, loft, true);
    one.step(60);
    expect(one.position(loft)[1]).toBeCloseTo(50 - 9.81 / 2, 0);
  }
  expect(twin.hash()).toBe(world.hash());
});

test("a body of a dynamic class cannot be made kinematic", () => {
  const { world } = loftAt(50);
  const crate = world.put("aa:crate", [9, 20, 0]);
  setKinematic(world.physics, crate, true);
  world.step(60);
  expect(world.dynamics(crate).velocity[1]).toBeCloseTo(-9.81, 1);
});

test("a kinematic body that is left where it is sleeps, and what slides on it slides on", () => {
  const deck = part("deck", { dims: [9, 1, 9], offset: [0.3, 0.7, 0.1] });
  const world = withClasses({
    deck: { motion: "kinematic", parts: [deck] },
    crate: { parts: [part()] },
  });
  world.put("aa:deck", [-152.0003, 0.28, -250.8]);
  world.step(5);
  expect(world.physics.movers.awake).toEqual([]);

  const crate = world.put("aa:crate", [-152, 1.99, -250]);
  world.step(5);
  world.physics.shove(crate, [4 * world.dynamics(crate).massKg, 0, 0]);
  world.step(10);
  expect(world.dynamics(crate).velocity[0]).toBeGreaterThan(2);
  world.step(240);
  expect(world.physics.movers.awake).toEqual([]);
});
