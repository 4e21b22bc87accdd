import fc from "fast-check";
import { expect, test } from "vitest";
import { lengthOf } from "../../../kernel/space/pose.ts";
import { CRATE, PhysicsWorld, part, withClasses } from "../../fixtures/physics-world.ts";

const F32_MAX = 3.4e38;

/** `aa` misbehaves beside a crate of `bb`'s. */
function beside(classes, run, definition = {}) {
  const aa = { classes, systems: { abuse: { writes: ["transform"], run } } };
  const world = new PhysicsWorld({ aa, bb: { classes: { crate: CRATE } } }, definition);
  return { world, bystander: world.put("bb:crate", [500, 0.5, 0]) };
}

function present(world: PhysicsWorld) {
  return [...world.physics.assemblies.byEntity.values()].filter(
    ({ presence }) => presence === "present",
  );
}

function isAllFinite(world: PhysicsWorld): boolean {
  const parts = [...world.physics.assemblies.byEntity.values()].flatMap((one) => one.parts);
  return parts.every(({ lanes }) => lanes.every(Number.isFinite));
}

test("any number of huge impulses change velocity by 50 m/s a tick, up to 150 m/s", () => {
  const { world } = beside({ crate: CRATE }, (call) => {
    for (let count = 0; count < 10; count++)
      call.physics.pushAt(3, 0, [0, 0, F32_MAX], [F32_MAX, 0, 0]);
  });
  const crate = world.put("aa:crate", [0, 900, 0]);
  expect(world.step().dynamics(crate).velocity[2]).toBeCloseTo(50, 3);
  const { velocity, angularVelocity } = world.step(20).dynamics(crate);
  expect(lengthOf(velocity)).toBeCloseTo(150, 0);
  expect(lengthOf(angularVelocity)).toBeLessThanOrEqual(30.01);
});

test("the fastest push does not take a small thing through a thin wall", () => {
  const classes = {
    pellet: { parts: [part("root", { shape: "sphere", dims: [0.02] })] },
    wall: { motion: "static", parts: [part("root", { dims: [0.05, 9, 9] })] },
  };
  const { world } = beside(
    classes,
    (call, { tick }) => tick < 4 && call.physics.push(3, [1e9, 0, 0]),
  );
  const pellet = world.put("aa:pellet", [0, 2, 0]);
  world.put("aa:wall", [20, 2, 0]);
  expect(world.step(30).position(pellet)[0]).toBeLessThan(20);
});

test("absurd sizes and masses are brought within bounds", () => {
  const speck = { parts: [part("root", { dims: [1e-30, -1, 0], mass: 1e-30 })] };
  const planet = { parts: [part("root", { shape: "sphere", dims: [1e5], mass: 1e15 })] };
  const world = withClasses({ speck, planet });
  const [small, large] = [world.put("aa:speck", [0, 0.005, 0]), world.put("aa:planet", [0, 33, 0])];
  world.step(60);
  expect([world.dynamics(small).massKg, world.dynamics(large).massKg]).toEqual([
    expect.closeTo(0.01),
    1e6,
  ]);
  expect(world.position(large)[1]).toBeCloseTo(32, 0);
  expect(isAllFinite(world)).toBe(true);
});

test.each([
  ["one point", [1, 1, 1, 1, 1, 1, 1, 1, 1]],
  ["a line", [0, 0, 0, 1, 1, 1, 2, 2, 2]],
  ["a flat triangle", [0, 0, 0, 1, 0, 0, 0, 1, 1]],
  ["3,000 points", Array.from({ length: 9000 }, (_, n) => Math.sin(n * n))],
])("a hull of %s is a solid that lands", (_, lanes) => {
  const meshesOf = () => [{ vertices: Float32Array.from(lanes), indices: Uint32Array.of(0, 1, 2) }];
  const models = { ofClass: () => ({ originOf: () => undefined, meshesOf }) };
  const world = withClasses({ odd: { parts: [part("root", { shape: "hull" })] } }, { models });
  const odd = world.put("aa:odd", [0, 2, 0]);
  const heightM = world.step(120).part(odd).centre[1];
  expect(heightM).toBeGreaterThan(0);
  expect(heightM).toBeLessThan(1.5);
});

test("a model that cannot be read gives a box and tells its author, once", () => {
  const models = {
    ofClass: () => ({
      originOf: () => undefined,
      meshesOf: () => '"a.glb" is not readable as glTF',
    }),
  };
  const world = withClasses({ odd: { parts: [part("root", { shape: "hull" })] } }, { models });
  const [odd] = [world.put("aa:odd", [0, 1, 0]), world.put("aa:odd", [5, 1, 0])];
  expect(world.step(60).position(odd)[1]).toBeCloseTo(0.25, 1);
  expect(world.notices).toEqual([
    'aa: part "root" of aa:class/odd has a box for a collider, because "a.glb" is not readable as glTF.',
  ]);
});

test("bodies spawned in one place arrive as there is room, and crowd out no one else's", () => {
  const { world } = beside({ crate: CRATE }, (call, named) => {
    if (named.tick > 0) return;
    for (let n = 0; n < 250; n++)
      call.physics.push(named.spawn("aa:class/crate", [0, 5, 0]), [
        100 * Math.sin(n),
        0,
        100 * Math.cos(n),
      ]);
  });
  expect(present(world.step())).toHaveLength(1 + 13);
  const stranger = world.put("bb:crate", [0, 5, 0]);
  expect(world.step().part(stranger).isInEngine).toBe(true);
  expect(present(world.step(60)).length).toBeGreaterThan(40);
  expect(world.notices).toEqual([
    expect.stringContaining("aa: a aa:class/crate overlaps more than 12"),
  ]);
});

test("teleporting everything to one place leaves only a few there", () => {
  const { world } = beside({ crate: CRATE }, (_, named) => {
    for (let entity = 3; named.tick > 0 && entity < 203; entity++)
      named.set(entity, "transform.position", [0, 5, 0]);
  });
  for (let n = 0; n < 200; n++) world.put("aa:crate", [2 * n, 0.5, 9]);
  expect(present(world.step())).toHaveLength(201);
  expect(present(world.step(5)).length).toBeLessThanOrEqual(1 + 13);
});

test("kinematic bodies driven into one place are thinned out", () => {
  const { world } = beside({ block: { ...CRATE, motion: "kinematic" } }, (_, named) => {
    for (let n = 0; n < 100; n++) {
      named.set(3 + n, "transform.position", [
        Math.max(0, 2 * n - 2 * named.tick),
        5 + named.tick / 1000,
        0,
      ]);
    }
  });
  for (let n = 0; n < 100; n++) world.put("aa:block", [2 * n, 5, 0]);
  expect(present(world.step(240)).length).toBeLessThanOrEqual(1 + 65);
});

test("an honest wall of bricks all arrives at once", () => {
  const world = withClasses({ crate: CRATE });
  for (let n = 0; n < 125; n++)
    world.put("aa:crate", [n % 5, 0.5 + Math.floor(n / 25), Math.floor(n / 5) % 5]);
  expect(present(world.step())).toHaveLength(125);
});

test("a mod's spawns have at most 1,024 colliders, and despawning gives them back", () => {
  const parts = Array.from({ length: 128 }, (_, n) =>
    part(`p${n}`, { offset: [n % 12, 0, Math.floor(n / 12)] }),
  );
  const { world } = beside({ floor: { motion: "static", parts } }, (call, named) => {
    if (named.tick === 0) for (let n = 0; n < 20; n++) named.spawn("aa:class/floor", [0, 2 * n, 0]);
    if (named.tick === 5) call.entities.despawn(3);
    if (named.tick === 6) named.spawn("aa:class/floor", [0, 99, 0]);
  });
  expect(present(world.step(5))).toHaveLength(1 + 8);
  expect(present(world.step())).toHaveLength(1 + 7);
  expect(present(world.step())).toHaveLength(1 + 8);
  expect(world.notices).toEqual([expect.stringContaining("limit of 1,024 spawned colliders")]);
});

test("what falls out of the world stops, until it is put back", () => {
  const world = withClasses({ crate: CRATE }, { base: undefined });
  const crate = world.put("aa:crate", [0, -990, 0]);
  expect(present(world.step(120))).toEqual([]);
  expect(world.position(crate)[1]).toBeCloseTo(-1000, 0);
  world.editor.set(crate, "transform", { position: [0, 0, 0] });
  expect(present(world.step())).toHaveLength(1);
});

test("no class and no pushes make a number that is not finite, or move a distant bystander", () => {
  const extreme = fc.constantFrom(1e-30, 1e-3, 0.5, 3, 1e3, 1e5);
  const signed = fc.tuple(extreme, fc.constantFrom(-1, 0, 1)).map(([size, sign]) => size * sign);
  const vector = fc.tuple(signed, signed, signed);
  const range = fc.tuple(signed, signed).map((ends) => ends.toSorted((a, b) => a - b));
  const parts = fc.record({
    shape: fc.constantFrom("box", "sphere", "capsule"),
    dims: fc.tuple(extreme, extreme, extreme),
    offset: vector,
    mass: fc.constantFrom(undefined, 1e-30, 1, 1e15),
  });
  const joints = fc.record({
    ends: fc.shuffledSubarray(["p0", "p1", "p2", "@world"], { minLength: 2, maxLength: 2 }),
    type: fc.constantFrom("fixed", "hinge", "ball", "slider", "rope", "keepupright"),
    anchor: vector,
    axis: vector,
    limits: fc.option(range, { nil: undefined }),
    motor: fc.record({ speed: signed, maxForce: signed }),
    breakTorque: fc.constantFrom(undefined, 1e15),
  });
  const property = fc.property(
    fc.tuple(parts, parts, parts),
    fc.array(joints, { maxLength: 6 }),
    vector,
    (shapes, links, push) => {
      const monster = {
        parts: shapes.map((shape, n) => part(`p${n}`, shape)),
        joints: links.map(({ ends: [a, b], ...joint }) => ({ a, b, ...joint })),
      };
      const { world, bystander } = beside({ monster }, (call, { tick }) => {
        call.physics.pushAt(
          3 + (tick % 2),
          tick % 3,
          push.map((lane) => lane * 1e30),
          push,
        );
      });
      world.put("aa:monster", [-5000, 0, 0]);
      world.put("aa:monster", [-5000, 1, 0]);
      world.step(40).hash();
      expect(world.faults("aa")).toEqual([]);
      expect(isAllFinite(world)).toBe(true);
      expect(world.position(bystander)).toEqual(
        [500, 0.5, 0].map((metres) => expect.closeTo(metres, 2)),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 40) });
});
