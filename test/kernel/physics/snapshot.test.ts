import { expect, test } from "vitest";
import { CRATE, overlay, PhysicsWorld, part, placement } from "../../fixtures/physics-world.ts";

const classes = {
  crate: CRATE,
  lift: { motion: "kinematic", parts: [part("root", { dims: [3, 0.2, 3] })] },
  gib: { sim: "cosmetic", parts: [part("root", { dims: [0.2, 0.2, 0.2] })] },
  vase: {
    ...CRATE,
    destructible: {
      mode: "gibs",
      health: 100,
      gibs: ["aa:class/gib"],
      spawnOnBreak: "aa:class/crate",
    },
  },
  bin: {
    parts: [
      part("body"),
      part("lid", { mass: 2, dims: [1, 0.1, 1], offset: [0, 0.56, 0], health: 200 }),
    ],
    joints: [
      {
        a: "body",
        b: "lid",
        type: "hinge",
        anchor: [0, 0.5, -0.5],
        axis: [-1, 0, 0],
        limits: [0, 4.7],
        breakForce: 900,
      },
    ],
  },
  pendulum: {
    parts: [part("root", { offset: [2, 0, 0] })],
    joints: [{ a: "@world", b: "root", type: "ball", anchor: [0, 0, 0] }],
  },
};

const entries = [
  placement("aa#asleep", "crate", [30, 0.5, 0]),
  placement("aa#woken", "crate", [40, 0.5, 0]),
  placement("aa#lift", "lift", [-20, 0.1, 0]),
  placement("aa#rider", "crate", [-20, 0.7, 0]),
  placement("aa#pendulum", "pendulum", [0, 9, 20]),
  placement("aa#vase", "vase", [10, 20, 0]),
  placement("aa#sign", "crate", [0, 3, -20]),
  placement("aa#hammer", "crate", [0.2, 25, -20]),
  { op: "weld", iid: "aa#weld", a: "aa#sign", b: "@world", breakForce: 500 },
  ...Array.from({ length: 12 }, (_, n) =>
    placement(`aa#bin${n}`, "bin", [0.3 * (n % 3), 1 + 2 * n, 0.1 * n]),
  ),
];

/** Spawns into one place, removes, teleports, drives and pushes, all by the tick alone. */
function stir(call, named): void {
  const { tick } = named;
  const entityOf = (iid) => call.state.instances.withId(iid).entity;
  named.set(entityOf("aa#lift"), "transform.position", [-20, 0.1 + Math.min(tick, 100) / 100, 0]);
  if (tick === 70) for (let n = 0; n < 20; n++) named.spawn("aa:class/crate", [0, 2, 40]);
  if (tick === 89) call.entities.despawn(entityOf("aa#bin3"));
  if (tick === 100) named.set(entityOf("aa#bin5"), "transform.position", [40, 4, 0]);
  if (tick % 7 === 0) call.physics.pushAt(entityOf("aa#bin0"), 0, [8, 20, 3], [0, 1, 0]);
}

function busyWorld(): PhysicsWorld {
  const systems = { stir: { writes: ["transform"], eventsIn: ["Contact", "Damaged"], run: stir } };
  return new PhysicsWorld({ aa: { classes, systems } }, overlay(...entries));
}

test("a restored world with moving, jointed and sleeping bodies goes on with equal hashes", () => {
  const world = busyWorld();
  const twins: PhysicsWorld[] = [];
  for (let tick = 0; tick < 220; tick++) {
    if (tick === 95) world.physics.shove(world.entityOf("aa#rider"), [0, 30, 0], 1);
    if (tick === 95)
      for (const twin of twins) twin.physics.shove(twin.entityOf("aa#rider"), [0, 30, 0], 1);
    if ([0, 1, 45, 71, 90, 95, 101, 125, 160].includes(tick)) twins.push(world.twin());
    if (tick === 90) {
      const isAwake = (iid) => world.part(world.entityOf(iid)).isAwake;
      expect(["aa#asleep", "aa#woken", "aa#pendulum", "aa#bin0"].map(isAwake)).toEqual([
        false,
        false,
        true,
        true,
      ]);
    }
    const hash = world.step().hash();
    expect(
      twins.map((twin) => twin.step().hash()),
      `tick ${tick}`,
    ).toEqual(twins.map(() => hash));
  }
  // The run did all that it was meant to.
  expect(world.faults("aa")).toEqual([]);
  expect(world.physics.welds.broken.size).toBe(1);
  expect(world.entityOf("aa#vase")).toBe(0);
  expect(
    [...world.physics.assemblies.byEntity.values()].some(({ brokenJoints }) => brokenJoints.length),
  ).toBe(true);
});

test("the cached hash equals one worked out afresh", () => {
  const [hashedOften, hashedOnce] = [busyWorld(), busyWorld()];
  for (let tick = 0; tick < 150; tick++) hashedOften.step().hash();
  expect(hashedOften.hash()).toBe(hashedOnce.step(150).hash());
});

test("the hash covers a part that the transform does not", () => {
  const [plain, nudged] = [busyWorld(), busyWorld()];
  nudged.part(nudged.entityOf("aa#bin11"), 1).lanes[7] = 1;
  expect(nudged.hash()).not.toBe(plain.hash());
});

test("queries and taking snapshots change nothing", () => {
  const [plain, probed] = [busyWorld(), busyWorld()];
  for (let tick = 0; tick < 100; tick++) {
    probed.step().physics.queries.ray([0, 30, 0], [0, -1, 0], 50);
    probed.physics.queries.within([0, 1, 0], 5);
    probed.physics.takeMoved(() => {});
    if (tick % 10 === 0) probed.snapshot();
  }
  expect(probed.hash()).toBe(plain.step(100).hash());
});
