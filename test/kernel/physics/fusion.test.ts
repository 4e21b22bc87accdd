import { expect, test } from "vitest";
import { putToRest } from "../../../kernel/physics/bodies/rest.ts";
import { part, withClasses } from "../../fixtures/physics-world.ts";

const joint = (b: string, type: string) => ({ a: "deck", b, type, anchor: [0, 0, 0] });

/** A deck with a post fixed on it, and a flap on a hinge that reaches below both. */
const CART = {
  fused: true,
  parts: [
    part("deck", { dims: [2, 1, 2], mass: 60 }),
    part("post", { offset: [0, 1, 0], mass: 30, health: 100 }),
    part("flap", { offset: [3, -1, 0], mass: 10, health: 100 }),
  ],
  joints: [joint("post", "fixed"), joint("flap", "hinge")],
};

function cartAt(heightM: number) {
  const world = withClasses({ cart: CART, crate: { parts: [part()] } });
  const cart = world.put("aa:cart", [0, heightM, 0]);
  world.step();
  return { world, cart };
}

test("a fused class is one body, with the mass, centre and inertia of all its parts", () => {
  const { world, cart } = cartAt(10);
  expect(world.physics.movers.awake).toHaveLength(1);
  const { massKg, centreOfMass, inertia } = world.dynamics(cart);
  expect(massKg).toBeCloseTo(100);
  expect(centreOfMass).toEqual([0.3, 0.2, 0].map((metres) => expect.closeTo(metres)));
  // About y: each box's m(x² + z²)/12, and its mass at its distance from x = 0.3.
  const aboutY = 40 + 5 + 10 / 6 + 90 * 0.3 * 0.3 + 10 * 2.7 * 2.7;
  expect(inertia[1]).toBeCloseTo(aboutY, 2);

  world.physics.push(world.part(cart, 2), [0, 0, 100]);
  world.step();
  expect(world.dynamics(cart).velocity[2]).toBeCloseTo(1);
});

test("its fixed parts are solid, and those on hinges are not", () => {
  const { world, cart } = cartAt(2);
  world.step(120);
  expect(world.position(cart)[1]).toBeCloseTo(0.5, 1);
  const down = (x: number) => world.physics.queries.ray([x, 5, 0], [0, -1, 0], 10);
  expect(down(0)).toMatchObject({ entity: cart, part: 1, distanceM: expect.closeTo(3, 1) });
  expect(down(3)?.entity).toBe(0);
});

test.each([
  [1, 70],
  [2, 90],
])("part %i breaks off as a body of its own, at the speed that it had", (index, leftKg) => {
  const { world, cart } = cartAt(50);
  world.physics.shove(cart, [0, 0, 500]);
  world.step(5);
  world.state.damage.deal({ entity: cart, part: index, joules: 100, instigator: 0 });
  world.step(2);
  expect(world.physics.movers.awake).toHaveLength(2);
  expect(world.dynamics(cart).massKg).toBeCloseTo(leftKg);
  expect(world.part(cart, index).velocity[2]).toBeCloseTo(5, 2);

  const twin = world.twin();
  for (const one of [world, twin]) one.step(240);
  expect(twin.hash()).toBe(world.hash());
});

test("a body put to rest hangs where it is, until something touches it", () => {
  const { world, cart } = cartAt(5);
  putToRest(world.physics, cart);
  const position = world.position(cart);
  const twin = world.twin();
  for (const one of [world, twin]) {
    one.step(60);
    expect(one.position(cart)).toEqual(position);
    expect(one.dynamics(cart).velocity).toEqual([0, 0, 0]);
    expect(one.physics.movers.awake).toEqual([]);
    one.put("aa:crate", [0, 7.5, 0]);
    one.step(60);
    expect(one.position(cart)[1]).toBeLessThan(4);
  }
  expect(twin.hash()).toBe(world.hash());
});

test("a fast body cannot be put to rest", () => {
  const { world, cart } = cartAt(50);
  world.step(30);
  putToRest(world.physics, cart);
  expect(world.dynamics(cart).velocity[1]).toBeLessThan(-4);
});
