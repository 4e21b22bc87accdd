import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, Drive, HATCH, openTrack, startIn } from "./track.mjs";

const RIG = "garage:vehicle/rig";
const RADIUS_M = 0.3;
const [FRONT_LEFT, FRONT_RIGHT, REAR_LEFT, REAR_RIGHT] = [0, 1, 2, 3];

/** How much faster than the car each tread moves, after pulling away. */
function wheelspinMs(drive) {
  drive.hold({ throttle: 1 }, 1.2);
  return drive.state.spinsRads.map((spinRads) => spinRads * RADIUS_M - drive.speedMs);
}

/** Two slabs leave a gap under the rear left wheel. */
async function withAWheelInTheAir(classId) {
  const world = await openTrack();
  world.place("garage:prop/slab", { position: [15.1, 1, 0] });
  world.place("garage:prop/slab", { position: [-15, 1, -15.2] });
  return new Drive(world, classId, { position: [0, 1, -0.4] });
}

test("an open differential spins the unloaded wheel, and a locked one does not", async () => {
  const spinsOf = async (classId) => {
    const drive = await withAWheelInTheAir(classId);
    drive.hold({ throttle: 1 }, 0.45);
    return drive.state.spinsRads;
  };
  const open = await spinsOf(RIG);
  assert.ok(open[REAR_LEFT] > 20 && open[REAR_LEFT] > 10 * open[REAR_RIGHT], `${open}`);
  const locked = await spinsOf("garage:vehicle/locked");
  assertNear(locked[REAR_LEFT], locked[REAR_RIGHT], 0.05);
  assert.ok(locked[FRONT_LEFT] > 1.5 * open[FRONT_LEFT], "and so it pulls away");
});

test("with one side on ice, a limited-slip differential pulls between an open and a locked one", async () => {
  const speeds = [];
  for (const classId of [RIG, "garage:vehicle/lsd", "garage:vehicle/locked"]) {
    const world = await openTrack();
    for (let z = -8; z < 4; z += 2) world.setField("ice", 1, [-1, z]);
    const drive = new Drive(world, classId);
    drive.hold({ throttle: 1 }, 1.2);
    speeds.push(drive.speedMs);
  }
  assert.ok(1.5 * speeds[0] < speeds[1] && speeds[1] < speeds[2], `${speeds}`);
});

test("on ice, the front wheels spin, or the rear, or all four, as the drive is split", async () => {
  for (const [frontShare, expected] of [
    [1, [true, false]],
    [0, [false, true]],
    [0.5, [true, true]],
  ]) {
    const world = await openTrack();
    world.setField("ice", 1);
    const kv = { build: { tune: { "diff.frontShare": frontShare } } };
    const spinMs = wheelspinMs(new Drive(world, RIG, { kv }));
    assert.deepEqual([spinMs[FRONT_LEFT] > 3, spinMs[REAR_LEFT] > 3], expected);
  }
});

test("with all-wheel drive, each axle and the centre has a differential of its own", async () => {
  const spinsOf = async (classId) => {
    const world = await openTrack();
    for (let z = -8; z < 4; z += 2) world.setField("ice", 1, [-1, z]);
    const drive = new Drive(world, classId);
    drive.hold({ throttle: 1 }, 0.8);
    const spins = drive.state.spinsRads;
    const [front, rear] = [FRONT_LEFT, REAR_LEFT].map((left) => spins[left] + spins[left + 1]);
    assert.ok(
      spins[FRONT_LEFT] > 3 * spins[FRONT_RIGHT],
      "the open front axle spins its icy wheel",
    );
    return { front, rear, rearSkew: spins[REAR_LEFT] / spins[REAR_RIGHT] };
  };
  const rearLocked = await spinsOf("garage:vehicle/rear-locked");
  assertNear(rearLocked.rearSkew, 1, 0.05);
  assert.ok(rearLocked.front > 2 * rearLocked.rear);
  const centreLocked = await spinsOf("garage:vehicle/centre-locked");
  assertNear(centreLocked.front, centreLocked.rear, 0.02);
  assert.ok(centreLocked.rearSkew > 3);
});

test("traction control keeps the hatch's wheels from spinning there", async () => {
  const world = await openTrack();
  world.setField("ice", 1);
  const drive = new Drive(world, HATCH);
  assert.ok(wheelspinMs(drive)[FRONT_LEFT] < 1.5);
  assert.ok(drive.speedMs > 1);
});

test("a manual gearbox waits for its driver, and a motor stops pulling without power", async () => {
  const drive = await startIn("garage:vehicle/electric");
  drive.hold({ throttle: 1 }, 1);
  // In first, 150 N·m through 2 × 4 on 0.3 m wheels pushes 1,000 kg and what turns with it.
  assertNear(drive.speedMs, (150 * 8) / 0.3 / 1075, 0.1);
  assert.equal(drive.state.gear, 1);
  drive.player.press("primary");
  drive.hold({ throttle: 1 }, 0.3);
  assert.equal(drive.state.gear, 2);

  drive.world.set(drive.car, "powered", { on: false });
  const beforeMs = drive.speedMs;
  drive.hold({ throttle: 1 }, 0.5);
  assert.ok(drive.speedMs < beforeMs);
});
