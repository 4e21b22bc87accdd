import { describe, expect, test } from "vitest";
import { lengthOf, rotate, subtract } from "../../../kernel/space/pose.ts";
import { CRATE, G, overlay, part, placement, withClasses } from "../../fixtures/physics-world.ts";

const SMALL = [0.2, 0.2, 0.2];

/** A 10 kg weight at `offset` from a joint to the world, high above the ground. */
function hung(joint: object, offset: number[]) {
  const joints = [{ a: "@world", b: "root", anchor: [0, 0, 0], ...joint }];
  const world = withClasses({ rig: { parts: [part("root", { dims: SMALL, offset })], joints } });
  const rig = world.put("aa:rig", [0, 20, 0]);
  const weight = world.part(rig);
  return { world, rig, weight, offset: () => subtract(weight.centre, [0, 20, 0]) };
}

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 1));

describe("joints", () => {
  test("a fixed joint holds a weight out sideways", () => {
    const { world, offset } = hung({ type: "fixed" }, [1, 0, 0]);
    expect(world.step(60) && offset()).toEqual(near([1, 0, 0]));
  });

  test("a hinge turns right-handed about its axis, as far as its limit", () => {
    const { world, offset } = hung(
      { type: "hinge", axis: [0, 0, 1], limits: [-0.5, 0.1] },
      [1, 0, 0],
    );
    expect(world.step(90) && offset()).toEqual(near([Math.cos(0.5), -Math.sin(0.5), 0]));
  });

  test("a hinge's range may pass half a turn", () => {
    const hinge = { type: "hinge", axis: [0, 1, 0], limits: [0, 1.5 * Math.PI] };
    const { world, weight } = hung({ ...hinge, motor: { speed: 3 } }, [0, 0, 0]);
    const pointing = () => rotate(weight.pose.rotation, [1, 0, 0]);
    expect(world.step(80) && pointing()).toEqual(near([Math.cos(4), 0, -Math.sin(4)]));
    expect(world.step(100) && pointing()).toEqual(near([0, 0, 1]));
  });

  test("a motor brings a weight on a long arm up to speed within two seconds", () => {
    const motor = { speed: 3 };
    const { world, weight } = hung({ type: "hinge", axis: [0, 1, 0], motor }, [1, 0, 0]);
    expect(world.step(120) && weight.angularVelocity).toEqual(near([0, 3, 0]));
  });

  test("a ball joint swings freely, or as far as its limits", () => {
    const free = hung({ type: "ball" }, [1, 0, 0]);
    let lowestM = 0;
    for (let tick = 0; tick < 60; tick++)
      lowestM = Math.min(lowestM, free.world.step() && free.offset()[1]);
    expect(lowestM).toBeCloseTo(-1, 1);
    const angLimits = [
      [-0.1, 0.1],
      [-0.1, 0.1],
      [-0.4, 0.1],
    ];
    const { world, offset } = hung({ type: "ball", angLimits }, [1, 0, 0]);
    expect(world.step(90) && offset()).toEqual(near([Math.cos(0.4), -Math.sin(0.4), 0]));
  });

  test("a slider runs along its axis to its limit", () => {
    const { world, offset } = hung({ type: "slider", axis: [3, 4, 0], limits: [-2, 0] }, [0, 0, 0]);
    expect(world.step(90) && offset()).toEqual(near([-1.2, -1.6, 0]));
  });

  test("a rope is slack until it reaches its length", () => {
    const { world, offset } = hung({ type: "rope", limits: [0, 3] }, [0, -1, 0]);
    expect((world.step(30) && offset())[1]).toBeCloseTo(-1 - G / 8, 1);
    expect(lengthOf(world.step(90) && offset())).toBeCloseTo(3, 1);
  });

  test("an upright joint lets a thing fall and turn, but not tip", () => {
    const { world, weight, offset } = hung({ type: "keepupright" }, [0, 0, 0]);
    world.physics.twist(weight, [0.2, 0.1, 0.2]);
    world.step(30);
    expect(rotate(weight.pose.rotation, [0, 1, 0])).toEqual(near([0, 1, 0]));
    expect(weight.angularVelocity[1]).toBeGreaterThan(1);
    expect(offset()[1]).toBeCloseTo(-G / 8, 1);
  });

  test("a teleport takes a joint to the world along", () => {
    const { world, rig } = hung({ type: "fixed" }, [1, 0, 0]);
    world.step(5).editor.set(rig, "transform", { position: [9, 30, 0] });
    expect(world.step(60).position(rig)).toEqual(near([9, 30, 0]));
  });
});

describe("breaking by load", () => {
  const brokenAfter = (ticks: number, { world, weight }) =>
    world.step(ticks) && weight.assembly.brokenJoints;

  test.each([
    [1.05, []],
    [0.95, [0]],
  ])("a joint that takes %f of a hanging weight", (share, broken) => {
    const rig = hung({ type: "ball", breakForce: share * 10 * G }, [0, -1, 0]);
    expect(brokenAfter(120, rig)).toEqual(broken);
  });

  test.each([
    [1.1, []],
    [0.9, [0]],
  ])("a joint that takes %f of a weight's moment", (share, broken) => {
    const rig = hung({ type: "fixed", breakTorque: share * 10 * G * 0.5 }, [0.5, 0, 0]);
    expect(brokenAfter(120, rig)).toEqual(broken);
  });

  test.each([
    [3.3, []],
    [2.7, [0]],
  ])("a pendulum let go level pulls three times its weight, against %f", (weights, broken) => {
    const rig = hung({ type: "ball", breakForce: weights * 10 * G }, [2, 0, 0]);
    expect(brokenAfter(90, rig)).toEqual(broken);
  });

  test("each link of a chain carries all that hangs from it", () => {
    const names = ["@world", "top", "middle", "end"];
    const parts = names
      .slice(1)
      .map((name, index) => part(name, { dims: SMALL, offset: [0, -index - 0.5, 0] }));
    const joints = parts.map((_, index) => {
      return {
        a: names[index],
        b: names[index + 1],
        type: "ball",
        anchor: [0, -index, 0],
        breakForce: 25 * G,
      };
    });
    const world = withClasses({ chain: { parts, joints } });
    const chain = world.put("aa:chain", [0, 50, 0]);
    expect(world.step(60).part(chain).assembly?.brokenJoints).toEqual([0]);
  });

  test("two joints side by side share a load", () => {
    const joints = [-0.4, 0.4].map((x) => ({
      a: "root",
      b: "@world",
      type: "ball",
      anchor: [x, 0.5, 0],
      breakForce: 6 * G,
    }));
    const world = withClasses({ sign: { ...CRATE, joints } });
    const sign = world.put("aa:sign", [0, 9, 0]);
    expect(world.step(60).position(sign)).toEqual(near([0, 9, 0]));
  });

  test.each([
    [1, []],
    [2, [0]],
  ])(
    "a shelf that holds 25 kg, of 10 kg itself, with %i crates of 10 kg on it",
    (count, broken) => {
      const joints = [
        { a: "@world", b: "root", type: "fixed", anchor: [0, 0, 0], breakForce: 25 * G },
      ];
      const world = withClasses({
        crate: CRATE,
        shelf: { parts: [part("root", { dims: [4, 0.2, 1] })], joints },
      });
      const shelf = world.put("aa:shelf", [0, 5, 0]);
      for (const x of count === 1 ? [0] : [-1, 1]) world.put("aa:crate", [x, 5.6, 0]);
      expect(world.step(60).part(shelf).assembly?.brokenJoints).toEqual(broken);
    },
  );

  const bin = {
    parts: [
      part("body", { mass: 15, offset: [0, 0.5, 0] }),
      part("lid", { mass: 2, dims: [1, 0.1, 1], offset: [0, 1.06, 0] }),
    ],
    joints: [
      {
        a: "body",
        b: "lid",
        type: "fixed",
        anchor: [0, 1, -0.5],
        breakForce: 500,
        onBreak: "OnLidOff",
      },
    ],
    io: { outputs: { OnLidOff: null }, inputs: { FireUser1: null } },
  };

  test("a bin keeps its lid at rest, in free fall and when shoved, and loses it on landing", () => {
    const rows = [];
    const conns = [{ output: "OnLidOff", target: "!self", input: "FireUser1" }];
    const entries = [
      placement("aa#still", "bin", [9, 0, 0], { conns }),
      placement("aa#dropped", "bin", [0, 10, 0], { conns }),
    ];
    const world = withClasses({ bin }, overlay(...entries), {
      listener: { onDelivery: (row) => rows.push(row) },
    });
    const dropped = world.entityOf("aa#dropped");
    world.step(10).physics.shove(dropped, [0, 0, 170]);
    expect(world.step(60).dynamics(dropped)).toMatchObject({
      massKg: 17,
      velocity: near([0, (-G * 70) / 60, 10]),
    });
    expect(rows).toEqual([]);
    expect(world.step(60).dynamics(dropped).massKg).toBe(15);
    expect(rows).toMatchObject([{ source: "aa#dropped", output: "OnLidOff" }]);
  });

  test("a teleport leaves behind a part that has broken off", () => {
    const world = withClasses({ bin });
    const entity = world.put("aa:bin", [0, 0, 0]);
    world.physics.push(world.part(entity, 1), [0, 20, 10]);
    const { centre } = world.step(300).part(entity, 1);
    world.editor.set(entity, "transform", { position: [50, 0, 0] });
    expect(world.step(5).part(entity, 1).centre).toEqual(near([...centre]));
    expect(world.position(entity)[0]).toBeCloseTo(50);
  });
});

describe("welds", () => {
  const weld = (iid, a, b, more = {}) => ({ op: "weld", iid, a, b, ...more });
  const crates = [placement("aa#a", "crate", [0, 9, 0]), placement("aa#b", "crate", [0, 8, 0])];
  const heights = (world) => ["aa#a", "aa#b"].map((iid) => world.position(world.entityOf(iid))[1]);

  test("hold things to each other and to the world", () => {
    const welds = [weld("aa#w1", "aa#a", "@world"), weld("aa#w2", "aa#a", "aa#b")];
    expect(heights(withClasses({ crate: CRATE }, overlay(...crates, ...welds)).step(120))).toEqual(
      near([9, 8]),
    );
  });

  test("break under the weight of all that they hold, and stay broken", () => {
    const welds = [
      weld("aa#w1", "aa#a", "@world", { breakForce: 15 * G }),
      weld("aa#w2", "aa#a", "aa#b"),
    ];
    const world = withClasses({ crate: CRATE }, overlay(...crates, ...welds)).step(10);
    const change = {
      layer: "session",
      author: "aa",
      source: "test",
      entry: placement("aa#c", "crate", [9, 1, 0]),
    };
    expect(heights(world.step(170, [{ kind: "change-layer", change }]))).toEqual(near([1.5, 0.5]));
  });

  test("come and go with their entries, and go with their ends", () => {
    const world = withClasses(
      { crate: CRATE },
      overlay(...crates, weld("aa#w1", "aa#a", "@world")),
    );
    const change = {
      layer: "session",
      author: "aa",
      source: "test",
      entry: weld("aa#w2", "aa#b", "aa#a"),
    };
    expect(heights(world.step(100, [{ kind: "change-layer", change }]))).toEqual(near([9, 8]));
    expect(heights(world.step(150, [{ kind: "reset", occasion: "session" }]))).toEqual(
      near([9, 0.5]),
    );
    world.state.entities.destroy([world.entityOf("aa#a")]);
    expect(world.step().physics.welds.links).toEqual([]);
  });
});
