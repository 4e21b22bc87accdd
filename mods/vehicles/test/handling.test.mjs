import assert from "node:assert/strict";
import { test } from "node:test";
import * as figures from "./figures.mjs";
import { assertNear, Drive, distanceM, HATCH, openTrack, startIn } from "./track.mjs";

const WITHIN = 0.05;

test("the hatch does 0-60 mph in 5.383 s, 60-0 in 23.5 m, and 102.97 mph", async () => {
  const drive = await startIn(HATCH);
  assertNear(figures.noughtToSixty(drive), 5.383, WITHIN);
  assertNear(figures.sixtyToNought(drive), 23.5, WITHIN);
  assertNear(figures.topSpeed(drive), 102.97, WITHIN);
});

test("its turning circle is 27.89 m", async () => {
  assertNear(figures.turningCircle(await startIn(HATCH)), 27.89, WITHIN);
});

test("the handbrake spins it at 2.763 rad/s, and a slide is over in 0.867 s", async () => {
  assertNear(figures.handbrakeYaw(await startIn(HATCH)), 2.763, WITHIN);
  assertNear(figures.slideRecovery(await startIn(HATCH)), 0.867, WITHIN);
});

test("400 kg more slows it about as much as Newton says", async () => {
  const seconds = figures.noughtToSixty(await startIn("garage:vehicle/laden"));
  assertNear(seconds, (5.383 * 1500) / 1100, 0.1);
});

test("braking takes further as the road's grip falls: when wet, and on grass", async () => {
  const stopFrom20 = (drive) => {
    drive.reach(20);
    return figures.sixtyToNought(drive);
  };
  const dryM = stopFrom20(await startIn(HATCH));

  const wet = await openTrack();
  wet.setField("wet", 1);
  // Concrete keeps 0.75 of its grip when wet. Its friction is 0.8, and turf's is 0.55.
  assertNear(stopFrom20(new Drive(wet, HATCH)), dryM / 0.75, 0.1);

  const grass = await openTrack();
  grass.place("garage:prop/lawn");
  assertNear(stopFrom20(new Drive(grass, HATCH)), (dryM * 0.8) / 0.55, 0.1);
});

test("without ABS the wheels lock, and with it they keep turning", async () => {
  const frontSlip = async (classId) => {
    const drive = await startIn(classId);
    drive.reach(12);
    drive.world.setField("wet", 1);
    drive.hold({ brake: 1 }, 0.4);
    return 1 - (drive.state.spinsRads[0] * 0.3) / drive.speedMs;
  };
  assert.equal(await frontSlip("garage:vehicle/rig"), 1);
  assert.ok((await frontSlip(HATCH)) < 0.3);
});

test("full lock from side to side at 30 m/s neither spins it nor tips it", async () => {
  const drive = await startIn(HATCH);
  drive.reach(30);
  for (const steer of [1, -1, 1, 0]) {
    drive.cruise(30, steer, 0.6, () => {
      assert.ok(drive.slideRad < 0.2, `sliding at ${drive.slideRad} rad`);
      assert.ok(drive.pointing([0, 1, 0])[1] > 0.99);
    });
  }
  assert.ok(Math.abs(drive.yawRads) < 0.05);
});

test("the brake stops it and then reverses it, and it holds still when left alone", async () => {
  const drive = await startIn(HATCH);
  drive.reach(5);
  drive.hold({ brake: 1 }, 1.2);
  assert.equal(drive.state.gear, -1);
  assert.ok(drive.world.get(drive.car, "dynamics").velocity[2] > 2);
  drive.until({ throttle: 1 }, () => drive.state.gear === 1);
  drive.hold({}, 1.5);
  const stopped = drive.position;
  drive.hold({}, 0.5);
  assert.deepEqual(drive.position, stopped);
});

test("nitro adds to the push while it lasts, and then recharges", async () => {
  const [plain, boosted] = [await startIn("ncl:vehicle/van"), await startIn("ncl:vehicle/van")];
  boosted.player.hold("sprint");
  for (const drive of [plain, boosted]) drive.hold({ throttle: 1 }, 2);
  assert.ok(boosted.speedMs > 1.15 * plain.speedMs);
  assertNear(boosted.state.nitro, 1 - 2 / 4, 0.02);
  boosted.hold({}, 1);
  assertNear(boosted.state.nitro, 0.5 + 1 / 12, 0.02);
});

test("on a 1 in 4 slope a car neither jitters nor creeps, parked either way or with a driver", async () => {
  const half = Math.atan(1 / 4) / 2;
  const world = await openTrack();
  const slopes = [
    { position: [0, 10, 0], rotation: [Math.sin(half), 0, 0, Math.cos(half)] },
    { position: [100, 10, 0], rotation: [0, 0, Math.sin(half), Math.cos(half)] },
    { position: [200, 10, 0], rotation: [Math.sin(half), 0, 0, Math.cos(half)] },
  ];
  for (const slope of slopes) world.place("garage:prop/slab", slope);
  const cars = slopes.slice(0, 2).map((slope) => world.place(HATCH, slope));
  const drive = new Drive(world, HATCH, slopes[2]);
  cars.push(drive.car);
  world.step(90);
  const poses = cars.map((car) => world.get(car, "transform"));
  for (const [index, { position }] of poses.entries()) {
    assert.ok(distanceM(position, slopes[index].position) < 0.02);
  }
  world.step(120);
  assert.deepEqual(
    cars.map((car) => world.get(car, "transform")),
    poses,
  );
  assert.deepEqual(world.entities("vehicles:running"), [drive.car]);

  drive.hold({ throttle: 1 }, 1.5);
  assert.ok(drive.position[1] > 10.4, "it pulls away uphill");
});

test("a parked car wakes when it is hit, and when its floor goes", async () => {
  const world = await openTrack();
  const floor = world.place("garage:prop/slab", { position: [50, 3, 0] });
  const above = world.place(HATCH, { position: [50, 3, 0] });
  const ahead = world.place(HATCH, { position: [0, 0, -12] });
  const drive = new Drive(world, HATCH);
  world.step(30);
  assert.deepEqual(world.entities("vehicles:running"), [drive.car]);
  world.fire(floor, "Kill");
  drive.hold({ throttle: 1 }, 2.5);
  assert.ok(world.get(above, "transform").position[1] < 0.3);
  assert.ok(world.get(ahead, "transform").position[2] < -13);
});

test("the bus takes a gentle bend, but rolls over in a hard one", async () => {
  const bus = await startIn("ncl:vehicle/double-decker");
  const uprightness = () => bus.pointing([0, 1, 0])[1];
  bus.reach(15);
  bus.cruise(15, 0.25, 1.5);
  assert.ok(uprightness() > 0.99);
  bus.until({ throttle: 1, steer: 1 }, () => uprightness() < 0.1, 6);
});

test("the rollover guard lets a driver rock a car back off its roof", async () => {
  const drive = await startIn(HATCH);
  drive.world.set(drive.car, "transform", { position: [0, 1.5, 0], rotation: [0, 0, 1, 0] });
  drive.hold({}, 1);
  assert.ok(drive.pointing([0, 1, 0])[1] < -0.9);
  drive.until({ steer: 1 }, () => drive.pointing([0, 1, 0])[1] > 0.95, 5);
});

test("a bicycle stands, and leans into a turn as far as the turn needs", async () => {
  const bicycle = await startIn("ncl:vehicle/bicycle");
  bicycle.hold({}, 0.5);
  assert.ok(bicycle.pointing([0, 1, 0])[1] > 0.999);
  bicycle.reach(5);
  bicycle.cruise(5, 0.5, 1.5);
  const [rightX, rightY] = bicycle.pointing([1, 0, 0]);
  assert.ok(bicycle.yawRads < -0.5 && rightY < 0 && rightX < 1, "it turns and leans right");
  const balancedRad = Math.atan((bicycle.speedMs * -bicycle.yawRads) / 9.81);
  assertNear(Math.asin(-rightY), balancedRad, 0.2);
  bicycle.until({ brake: 1 }, () => bicycle.speedMs < 1, 2);
  bicycle.hold({}, 1);
  assert.ok(bicycle.pointing([0, 1, 0])[1] > 0.999);
});

test("a passenger climbs the bus's stairs, and is carried on the upper deck", async () => {
  const bus = await startIn("ncl:vehicle/double-decker");
  const passenger = bus.world.join("Passenger", { position: [-0.2, 0.5, -3.6] });
  passenger.walkTo([0.9, 0, -3.55], 60);
  passenger.walkTo([0.76, 0, 0.5], 240);
  bus.hold({}, 0.3);
  const aboard = () => passenger.position.map((metres, axis) => metres - bus.position[axis]);
  const stood = aboard();
  assertNear(stood[1], 2.42, 0.03);
  bus.hold({ throttle: 1 }, 2);
  assert.ok(bus.speedMs > 3 && distanceM(aboard(), stood) < 0.15, `${aboard()}`);
});
