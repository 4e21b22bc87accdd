import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, HATCH, startIn } from "./track.mjs";

const FULL_HP = 400_000;

/** Reaches a speed, and then coasts into something that stands `x` to the right of its path. */
async function crashInto(classId, speedMs, x = 0) {
  const drive = await startIn(HATCH);
  drive.reach(speedMs);
  drive.world.place(classId, { position: [drive.position[0] + x, 0, drive.position[2] - 6] });
  drive.hold({}, 0.6);
  return drive;
}

const shown = ({ world }, kind) => world.effects().filter((effect) => effect.kind === kind);
const massOf = ({ world, car }) => world.get(car, "dynamics").massKg;
const wreckOf = ({ world, car }) => world.get(car, "wreck");

test("a bump dents the nose, the dent stays, and nothing comes off", async () => {
  const drive = await crashInto("garage:prop/wall", 6);
  const [{ values }] = drive.world.events("vehicles:Dented");
  assertNear(values.point[2], -3.9 / 2, 0.05);
  assert.ok(values.way[2] > 0.9 && values.depthM > 0.05);
  drive.player.press("use");
  drive.world.stepUntil(() => !drive.isRunning, 180);
  drive.world.step(10);
  const [dent, ...others] = shown(drive, "dent");
  assert.deepEqual([dent.point, others], [values.point, []]);
  assertNear(dent.push[2], values.depthM, 0.01);
  assert.equal(massOf(drive), 1100);
  assert.equal(wreckOf(drive).radiatorHoled, false);
});

test("a hard crash takes off the bumper and the bonnet, and holes the radiator", async () => {
  const drive = await crashInto("garage:prop/wall", 19);
  assert.equal(massOf(drive), 1100 - 12 - 14);
  assert.equal(drive.player.seat, drive.car);
  const { radiatorHoled, tankHoled, heatW } = wreckOf(drive);
  assert.deepEqual([radiatorHoled, tankHoled, heatW > 0], [true, false, true]);
});

test("a wheel that is knocked off drops its corner", async () => {
  const drive = await crashInto("garage:prop/post", 22, 0.95);
  drive.until({}, () => drive.state.stillS > 0.2, 8);
  assert.equal(drive.state.lostWheels, 0b0010, "the front right");
  const heightOf = (corner) => drive.pointing(corner)[1];
  assert.ok(heightOf([0.76, 0, -1.22]) < heightOf([-0.76, 0, 1.26]) - 0.1);
  assert.equal(shown(drive, "part-pose").length, 3);
});

test("a puncture lowers its corner and drags", async () => {
  const [sound, flat] = [await startIn(HATCH), await startIn(HATCH)];
  flat.world.fire(flat.car, "Puncture", 0);
  flat.world.fire(flat.car, "Puncture", 99);
  flat.hold({}, 0.7);
  assert.equal(flat.state.flatTyres, 0b0001);
  assert.ok(flat.pointing([-0.76, 0, -1.22])[1] < -0.015);
  for (const drive of [sound, flat]) drive.hold({ throttle: 1 }, 1.5);
  assert.ok(flat.speedMs < 0.9 * sound.speedMs);
});

test("a kerb bursts a tyre at 70 mph, but not at 25", async () => {
  assert.equal((await crashInto("garage:prop/kerb", 11)).state.flatTyres, 0);
  assert.notEqual((await crashInto("garage:prop/kerb", 31.5)).state.flatTyres, 0);
});

test("as its health goes it smokes, burns, and is wrecked, and then it will not go", async () => {
  const drive = await startIn(HATCH);
  const { world, car } = drive;
  world.set(car, "health", { hp: 0.4 * FULL_HP });
  world.step(16);
  assert.ok(wreckOf(drive).power < 1);
  world.set(car, "health", { hp: 0.006 * FULL_HP });
  world.stepUntil(() => wreckOf(drive).stage === "wrecked", 90);
  const stages = world.events("OnWreckStage").map(({ values }) => values.stage);
  assert.deepEqual(stages, ["smoking", "burning", "wrecked"]);
  drive.hold({ throttle: 1 }, 0.5);
  assert.ok(drive.speedMs < 0.1);
});

test("other mods' fire and heat reach it through core's names alone", async () => {
  const drive = await startIn(HATCH);
  const { world, car } = drive;
  const after = (act) => {
    act();
    world.step(31);
    return wreckOf(drive);
  };
  assert.equal(after(() => world.raise("OnIgnite", { entity: car })).stage, "burning");
  assert.ok(world.get(car, "health").hp < FULL_HP);
  assert.equal(after(() => world.raise("OnExtinguish", { entity: car })).stage, "sound");
  assert.equal(after(() => world.set(car, "temperature", { celsius: 200 })).power, 0);
  assert.equal(drive.player.widgets().at(-1).text, "Engine dead");
});

test("a bicycle that bumps a wall falls over, and its rider stays on and picks it up", async () => {
  const drive = await startIn("ncl:vehicle/bicycle");
  drive.reach(6);
  drive.world.place("garage:prop/wall", { position: [0, 0, drive.position[2] - 4] });
  drive.until({ steer: 0.3 }, () => drive.pointing([0, 1, 0])[1] < 0.5, 3);
  drive.until({}, () => drive.pointing([0, 1, 0])[1] > 0.95, 5);
  assert.equal(drive.player.seat, drive.car);
});

test("a rider who hits something hard is thrown on past it", async () => {
  const drive = await startIn("ncl:vehicle/bicycle");
  const { world, player } = drive;
  drive.reach(8.5);
  const postZ = drive.position[2] - 4;
  world.place("garage:prop/post", { position: [0, 0, postZ] });
  drive.until({}, () => player.seat === undefined, 1);
  assertNear(-player.velocity[2], 8.5, 0.15);
  assert.ok(player.velocity[1] > 3);
  world.stepUntil(() => player.isGrounded, 90);
  assert.ok(player.position[2] < postZ - 2 && drive.position[2] > player.position[2] + 2);
});
