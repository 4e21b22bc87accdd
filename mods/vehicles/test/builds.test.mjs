import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, Drive, distanceM, HATCH, openTrack, rotate, startIn } from "./track.mjs";

const built = (build) => ({ kv: { build } });

async function speedAfterASecond(build) {
  const drive = await startIn("ncl:vehicle/van", built(build));
  drive.hold({ throttle: 1 }, 1.2);
  return drive.speedMs;
}

test("an upgrade works only in a slot that it fits", async () => {
  const standardMs = await speedAfterASecond({});
  assert.ok(
    (await speedAfterASecond({ slots: { engine: "ncl:vpart/turbo" } })) > 1.05 * standardMs,
  );
  assert.equal(await speedAfterASecond({ slots: { tyres: "ncl:vpart/turbo" } }), standardMs);
  assert.equal(await speedAfterASecond({ slots: { engine: "absent:vpart/jet" } }), standardMs);
});

test("a stat is the class's, then multiplied by upgrades, then tuned within its range", async () => {
  const STIFFNESS = "wheels.*.suspension.stiffnessNpm";
  const slots = { suspension: "ncl:vpart/sports-springs" };
  const builds = [
    {},
    { slots },
    { slots, tune: { [STIFFNESS]: 50_000 } },
    { tune: { [STIFFNESS]: 1e9 } },
  ];
  const world = await openTrack();
  const cars = builds.map((build, index) =>
    world.place(HATCH, { position: [5 * index, 0, 0], ...built(build) }),
  );
  world.step(150);
  const [standard, sports, tuned, clamped] = cars.map((car) => {
    const drops = world.get(car, "vehicles:car").dropsM.slice(0, 4);
    return drops.reduce((sagM, dropM) => sagM + 0.3 - dropM, 0);
  });
  // Between them the springs bear 1,100 kg, and the class allows at most 70,000 N/m.
  assertNear(sports, standard / 1.35, 0.02);
  assertNear(tuned, (1100 * 9.81) / 50_000, 0.02);
  assertNear(clamped, (1100 * 9.81) / 70_000, 0.02);
});

test("upgrades at either end of what a number can be do not fault the mod", async () => {
  for (const any of ["garage:vpart/absurd", "garage:vpart/nothing"]) {
    const drive = await startIn("garage:vehicle/rig", built({ slots: { any } }));
    drive.hold({ throttle: 1, steer: 1 }, 0.5);
    drive.hold({ brake: 1 }, 0.5);
    assert.deepEqual(drive.world.mod().faults, []);
  }
});

test("paint, wheels, sound, lamps and the dashboard are shown", async () => {
  const world = await openTrack();
  world.setField("ambient_light", 1);
  const drive = new Drive(world, HATCH, built({ paint: [1, 0.5, 0] }));
  drive.hold({ throttle: 1, steer: -1 }, 1);
  const shown = (kind) => world.effects().filter((effect) => effect.kind === kind);
  assert.deepEqual(
    shown("paint").map(({ colour }) => colour),
    [[1, 0.5, 0]],
  );
  assert.deepEqual(
    shown("part-pose").map(({ part }) => part),
    ["wheel_fl", "wheel_fr", "wheel_rl", "wheel_rr"],
  );
  const { position, rotation } = shown("part-pose")[0].pose;
  const hub = rotate(rotation, [-0.76, 0.31, -1.22]).map((metres, axis) => metres + position[axis]);
  assert.ok(distanceM(hub, [-0.76, 0.31, -1.22]) < 0.05, "the front left wheel is in its arch");
  assert.ok(rotate(rotation, [1, 0, 0])[2] < -0.1, "and is turned to the left");
  assert.ok(shown("loop").some(({ id, pitch }) => id === "vehicles:sound/engine" && pitch > 0.8));
  assert.ok(shown("light").length > 0);
  const [{ figure, label }] = drive.player.widgets();
  assert.equal(Number(figure), Math.round(drive.speedMs / 0.44704));
  assert.equal(label, "mph\nGear 1");

  drive.reach(12);
  drive.player.hold("jump");
  drive.hold({ steer: 1 }, 0.3);
  assert.ok(shown("loop").some(({ id }) => id === "vehicles:sound/skid"));
});
