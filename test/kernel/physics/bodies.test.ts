import { describe, expect, test } from "vitest";
import { triggersTouching, triggerVolumes } from "../../../kernel/physics/triggers.ts";
import { kernelWorld } from "../../fixtures/kernel-world.ts";
import {
  CRATE,
  FLAT,
  G,
  overlay,
  PhysicsWorld,
  part,
  placement,
  withClasses,
} from "../../fixtures/physics-world.ts";

const DOWN = [0, -1, 0] as const;
const near = (values: number[], digits = 2) => values.map((value) => expect.closeTo(value, digits));

/** A pyramid 1 m high on a base 2 m square, whose volume is 4/3 m³. */
const PYRAMID = {
  vertices: Float32Array.of(-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1, 0, 1, 0),
  indices: Uint32Array.of(0, 4, 1, 1, 4, 2, 2, 4, 3, 3, 4, 0, 0, 1, 2, 0, 2, 3),
};
const model = { originOf: () => undefined, meshesOf: () => [PYRAMID] };
const models = { ofClass: () => model, at: () => model };

describe("bodies", () => {
  test("a body falls by half g t squared, and its velocity can be read", () => {
    const world = withClasses({ crate: CRATE });
    const crate = world.put("aa:crate", [0, 100, 0]);
    world.step(60);
    expect(world.position(crate)[1]).toBeCloseTo(100 - G / 2, 1);
    expect(world.dynamics(crate).velocity).toEqual(near([0, -G, 0]));
  });

  test.each([
    ["box", [1, 2, 3], 6, 1],
    ["sphere", [0.5], Math.PI / 6, 0.5],
    ["capsule", [0.5, 3], Math.PI / 6 + Math.PI / 2, 1.5],
    ["hull", undefined, 4 / 3, 0],
  ])(
    "a %s weighs its volume times its density, and rests on its base",
    (shape, dims, volumeM3, restM) => {
      const parts = [part("root", { shape, dims, mass: undefined, physmat: "core:phys/wood" })];
      const world = withClasses({ thing: { parts } }, { models });
      const thing = world.put("aa:thing", [0, restM + 0.2, 0]);
      world.step(25);
      expect(world.dynamics(thing).massKg).toBeCloseTo(500 * volumeM3, 1);
      expect(world.position(thing)[1]).toBeCloseTo(restM, 1);
    },
  );

  test("a triangle mesh is solid where its triangles are", () => {
    const hill = { motion: "static", parts: [part("root", { shape: "trimesh" })] };
    const world = withClasses({ hill }, { models });
    const entity = world.put("aa:hill", [0, 0, 0]);
    const hit = world.step().physics.queries.ray([0.5, 5, 0], DOWN, 10);
    expect(hit).toMatchObject({ entity, distanceM: expect.closeTo(4.5) });
    expect(hit?.normal).toEqual(near([Math.SQRT1_2, Math.SQRT1_2, 0]));
  });

  test("a primitive's offset is from its node's origin", () => {
    const origin = { position: [5, 0, 0], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] };
    const placed = { ofClass: () => ({ originOf: () => origin }) };
    const world = withClasses(
      { thing: { parts: [part("root", { offset: [2, 0, 0] })] } },
      { models: placed },
    );
    const thing = world.put("aa:thing", [0, 0, 0]);
    expect(world.step().dynamics(thing).centreOfMass).toEqual(near([5, 2, 0]));
  });

  test("friction stops a sliding box in v squared over 2 mu g, and restitution bounces a ball", () => {
    const ball = {
      parts: [part("root", { shape: "sphere", dims: [0.5], physmat: "core:phys/rubber" })],
    };
    const world = withClasses({ crate: CRATE, ball });
    const crate = world.put("aa:crate", [0, 0.5, 0]);
    const dropped = world.put("aa:ball", [0, 4.5, 9]);
    world.physics.shove(crate, [50, 0, 0]);
    world.step(60);
    let peakM = 0;
    for (let tick = 0; tick < 60; tick++)
      peakM = Math.max(peakM, world.step().position(dropped)[1]);
    expect(Math.abs(world.position(crate)[0] - 25 / G)).toBeLessThan(0.1);
    // The two materials' mean is 0.5, so it comes back to a quarter of its height.
    expect(Math.abs(peakM - 0.5 - 1)).toBeLessThan(0.15);
  });

  test("what has come to rest sleeps, and is no longer reported as moved", () => {
    const world = withClasses({ crate: CRATE, wall: { ...CRATE, motion: "static" } });
    const crate = world.put("aa:crate", [0, 1, 0]);
    const wall = world.put("aa:wall", [5, 3, 0]);
    const moved = () => {
      const ids: number[] = [];
      world.physics.takeMoved((id) => ids.push(id));
      return ids;
    };
    expect(world.step() && moved()).toEqual([crate, wall]);
    expect(world.step() && moved()).toEqual([crate]);
    world.step(200) && moved();
    expect(world.step() && moved()).toEqual([]);
    expect(world.dynamics(crate).velocity).toEqual([0, 0, 0]);
    expect(world.position(wall)).toEqual([5, 3, 0]);
  });

  test("removing what a sleeping body rests on lets it fall", () => {
    const world = withClasses({ crate: CRATE, shelf: { ...CRATE, motion: "static" } });
    const shelf = world.put("aa:shelf", [0, 5, 0]);
    const crate = world.put("aa:crate", [0, 6, 0]);
    world.step(120).state.entities.destroy([shelf]);
    expect(world.step(120).position(crate)[1]).toBeCloseTo(0.5, 1);
  });

  test("a world without bodies never makes an engine", () => {
    const world = kernelWorld({ aa: { classes: { crate: CRATE, marker: {} } } });
    world.place("aa:class/marker");
    expect(world.step(3).state.physics.hasScene).toBe(false);
  });

  test("a stowed body is out of the world, and comes back at its transform", () => {
    const world = withClasses({ crate: CRATE });
    const crate = world.put("aa:crate", [0, 5, 0]);
    world.step(10).physics.stow(crate);
    expect(world.physics.queries.ray([0, 9, 0], DOWN, 20)?.entity).toBe(0);
    world.editor.set(crate, "transform", { position: [7, 3, 0] });
    expect(world.step(10).position(crate)).toEqual([7, 3, 0]);
    world.physics.unstow(crate);
    expect(world.step(90).position(crate)).toEqual(near([7, 0.5, 0], 1));
  });

  test("a player's capsule is found by rays, and is knocked by what hits it", () => {
    const world = withClasses({ crate: CRATE, marker: {} });
    const person = world.put("aa:marker", [0, 0, 0]);
    const crate = world.put("aa:crate", [-1.5, 1, 0]);
    world.physics.shove(crate, [90, 0, 0]);
    let knockMs = 0;
    for (let tick = 0; tick < 12; tick++) {
      world.physics.characters.place(
        person,
        { kind: "capsule", radiusM: 0.3, lengthM: 1.8 },
        [0, 0.9, 0],
      );
      knockMs += world.step().physics.characters.knock(person)[0];
    }
    // All of the crate's 90 N·s, into 80 kg.
    expect(knockMs).toBeCloseTo(90 / 80, 1);
    expect(world.physics.queries.ray([0, 5, 0], DOWN, 9)?.entity).toBe(person);
  });
});

describe("writing a transform", () => {
  function mover(motion: string, run) {
    const systems = {
      move: { writes: ["transform"], queries: { all: { with: ["aa:moved"] } }, run },
    };
    systems.move.queries.all.with.push("transform");
    const moved = {
      motion,
      parts: [part("root", { dims: [4, 1, 4] })],
      components: { "aa:moved": {} },
    };
    return new PhysicsWorld({
      aa: { components: { moved: {} }, classes: { moved, crate: CRATE }, systems },
    });
  }

  test.each(["dynamic", "static"])("teleports a %s body, by column or one at a time", (motion) => {
    const world = mover(motion, (_, named) => {
      if (named.tick === 100) named.write("transform.position", [[20, 0.5, 0]]);
      if (named.tick === 200) named.set(named.entities()[0], "transform.position", [40, 0.5, 0]);
    });
    const entity = world.put("aa:moved", [0, 0.5, 0]);
    const under = () =>
      [0, 20, 40].filter((x) => world.physics.queries.ray([x, 9, 0], DOWN, 20)?.entity === entity);
    expect(world.step(100) && under()).toEqual([0]);
    expect(world.step() && under()).toEqual([20]);
    expect(world.step(100) && under()).toEqual([40]);
  });

  test("drives a kinematic body, which carries what is on it", () => {
    const world = mover("kinematic", (_, named) =>
      named.write("transform.position", [[0, 0.5 + named.tick / 60, 0]]),
    );
    const lift = world.put("aa:moved", [0, 0.5, 0]);
    const crate = world.put("aa:crate", [0, 1.5, 0]);
    world.step(121);
    expect(world.position(lift)).toEqual([0, 2.5, 0]);
    expect(world.dynamics(lift).velocity).toEqual(near([0, 1, 0]));
    expect(world.position(crate)[1]).toBeCloseTo(3.5, 1);
  });

  test("handing back the same transforms wakes nothing", () => {
    const world = mover("dynamic", (_, named) => {
      named.write("transform.position", named.read("transform.position"));
    });
    const entity = world.put("aa:moved", [0, 0.6, 0]);
    expect(world.step(200).part(entity).isAwake).toBe(false);
  });
});

describe("queries", () => {
  const colliders = [
    {
      shape: "box",
      centre: [10, 1, 0],
      dims: [2, 2, 2],
      rot: [0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8)],
      physmat: "core:phys/ice",
    },
    {
      shape: "hull",
      points: [
        [900, 2, 0],
        [904, 2, 0],
        [900, 2, 4],
        [904, 2, 4],
      ],
    },
    { shape: "trimesh", mesh: "a.glb", node: "Hill" },
  ];

  test("the base world's colliders are there before any step, each with its material", () => {
    const { physics, state } = withClasses({}, { base: { ...FLAT, colliders }, models });
    const heightAt = (x, z) => physics.queries.ray([x, 9, z], DOWN, 20)?.point[1];
    expect([heightAt(10, 0), heightAt(902, 2), heightAt(0, 0.25), heightAt(50, 0)]).toEqual(
      near([2, 2, 0.75, 0], 1),
    );
    const { material } = physics.queries.ray([10, 9, 0], DOWN, 20) ?? {};
    expect(material?.handle).toBe(state.documents.named("core:phys/ice").handle);
  });

  test("a sweep gives its point and normal in the world's frame", () => {
    const { queries } = withClasses({}, { base: { ...FLAT, colliders }, models }).physics;
    const from = { position: [13, 1, 3], rotation: [0, 0, 0, 1] } as const;
    const hit = queries.sweep(
      { kind: "sphere", radiusM: 0.5 },
      from,
      [-Math.SQRT1_2, 0, -Math.SQRT1_2],
      9,
    );
    expect(hit?.distanceM).toBeCloseTo(3 * Math.SQRT2 - 1.5);
    expect(hit?.normal).toEqual(near([Math.SQRT1_2, 0, Math.SQRT1_2]));
    expect(hit?.point).toEqual(near([10 + Math.SQRT1_2, 1, Math.SQRT1_2]));
  });

  test("a placement is there before any step, and has not yet moved", () => {
    const world = withClasses({ crate: CRATE }, overlay(placement("aa#a", "crate", [0, 3, 0])));
    expect(world.physics.queries.ray([0, 9, 0], DOWN, 20)).toMatchObject({
      entity: world.entityOf("aa#a"),
      distanceM: 5.5,
    });
  });

  test("a placement made later does not disturb a pile", () => {
    const [plain, disturbed] = [false, true].map((isDisturbed) => {
      const world = withClasses({ crate: CRATE });
      const pile = [0, 1, 2, 3].map((level) => world.put("aa:crate", [0, 0.5 + level, 0]));
      for (let tick = 0; tick < 20; tick++)
        if (world.step() && isDisturbed) world.put("aa:crate", [50 + 2 * tick, 1, 0]);
      return world.step(60).position(pile[3]);
    });
    expect(disturbed).toEqual(near(plain));
  });

  test("a capsule touches a turned trigger only where the box really is", () => {
    const lineage = [{ id: "core:logic/trigger" }];
    const trigger = {
      lineage,
      keyvalues: { size: { default: [10, 1, 1] }, startDisabled: { default: false } },
    };
    const world = withClasses({ trigger });
    const entity = world.put("aa:trigger", [0, 2, 0], [0, Math.SQRT1_2, 0, Math.SQRT1_2]);
    const at = (x, y, z) =>
      triggersTouching(triggerVolumes(world.state), [x, y, z], {
        kind: "capsule",
        radiusM: 0.3,
        lengthM: 1.8,
      });
    expect([at(0, 2, 5.29), at(0.79, 2, 0), at(0, 0.61, 0)]).toEqual([
      [entity],
      [entity],
      [entity],
    ]);
    expect([at(0, 2, 5.31), at(4, 2, 0), at(0, 0.59, 0), at(0.75, 2, 5.25)]).toEqual([
      [],
      [],
      [],
      [],
    ]);
  });
});
