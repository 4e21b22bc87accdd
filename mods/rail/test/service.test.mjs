import assert from "node:assert/strict";
import { test } from "node:test";
import { Car, countOutput, lay, layCircle, layStraight, near, openYard } from "./line.mjs";

const IN_SERVICE = { kv: { service: true } };
const isStopped = ({ speedMs }) => speedMs === 0;
const isMoving = ({ speedMs }) => speedMs > 0;

test("a service calls at each station, waits with its doors open, and turns back at the last", async () => {
  const world = await openYard();
  layStraight(world, 100);
  const home = lay(world, "station", [2, 0, 0], { title: "Home", dwellS: 2 });
  const away = lay(world, "station", [2, 0, -20], { title: "Away", dwellS: 3 });
  const arrivals = countOutput(world, away, "OnArrive");
  const car = new Car(world, IN_SERVICE);
  const rider = world.join("Rider", { position: [0, 0.35, 2] });
  car.runUntil(isMoving, 300);

  rider.look(-Math.PI / 2);
  rider.move(0, 1);
  const ticks = car.runUntil(({ lastStop }) => lastStop === away, 600);
  // Up at 1.1 m/s² and down at 0.8.
  near(ticks / 60, Math.sqrt(2 * 20 * (1 / 1.1 + 1 / 0.8)), 0.3);
  near(car.northM, 20, 0.05);
  assert.ok(rider.position[0] < 1, "the shut door held the rider in");
  world.step(30);
  assert.deepEqual(
    rider.widgets().map(({ text }) => text),
    ["This is Away"],
  );
  world.step(60);
  assert.ok(rider.position[0] > 2, "the open door let the rider out");
  assert.equal(arrivals(), 1);

  // What is left of the dwell, and then 1.5 s for the doors.
  near(car.runUntil(isMoving, 300) / 60, 1.5 + 1.5, 0.1);
  car.runUntil(({ lastStop }) => lastStop === home, 600);
  near(car.northM, 0, 0.05);
});

test("with no station it turns back 2 m short of the buffers, and keeps to the line speed", async () => {
  const world = await openYard();
  layStraight(world, 22, { limitMs: 3 });
  const car = new Car(world, IN_SERVICE);
  world.step(200);
  near(car.speedMs, 3, 0.01);
  car.runUntil(({ isBacking }) => isBacking, 400);
  near(car.northM, 22 - 2 - 5, 0.05);
});

test("it takes a curve at 1.2 m/s² sideways", async () => {
  const world = await openYard();
  layCircle(world, 15);
  const car = new Car(world, IN_SERVICE);
  world.step(300);
  near(car.state.speedMs, Math.sqrt(1.2 * 15), 0.1);
});

test("a held signal stops it 3 m short, and goes back to danger behind it", async () => {
  const world = await openYard();
  layStraight(world, 200);
  const signal = lay(world, "signal", [-2, 0, -14]);
  world.fire(signal, "Hold");
  const passes = countOutput(world, signal, "OnPassed");
  const car = new Car(world, IN_SERVICE);
  car.runUntil(isStopped, 400);
  world.step(30);
  near(car.northM, 14 - 3 - 5, 0.05);

  const dangers = countOutput(world, signal, "OnDanger");
  world.fire(signal, "Release");
  world.stepUntil(() => car.northM > 16, 300);
  assert.deepEqual([passes(), dangers(), world.get(signal, "signal").isClear], [1, 1, false]);
});

test("a driver takes over from the service, and may pass a signal that a parked car holds at danger", async () => {
  const world = await openYard();
  layStraight(world, 200);
  lay(world, "station", [2, 0, 0]);
  const signal = lay(world, "signal", [-2, 0, -14]);
  const offences = countOutput(world, signal, "OnPassedAtDanger");
  new Car(world, { position: [0, 0, -150] });
  const car = new Car(world, IN_SERVICE);
  const driver = car.board();
  driver.move(0, 1);
  world.step(150);
  assert.match(driver.widgets()[1].text, /^Brake!/);
  world.step(30);
  assert.equal(offences(), 1);

  driver.press("use");
  world.step(10);
  assert.ok(car.state.isInService && car.state.driver === 0);
});

test("points choose the branch, and do not move under a train", async () => {
  const world = await openYard();
  layStraight(world, 12);
  const branch = [
    [0, 0, 0],
    [0.2, 0, -10],
    [3, 0, -25],
    [10, 0, -45],
  ];
  lay(world, "track", [0, 0, -12], { path: branch });
  lay(world, "track", [0, 0, -12], {
    path: [
      [0, 0, 0],
      [0, 0, -50],
    ],
  });
  const points = lay(world, "points", [2, 0, -12]);
  world.fire(points, "SetRight");
  const car = new Car(world);
  const driver = car.board();
  driver.move(0, 1);
  world.stepUntil(() => car.northM > 8, 200);
  world.fire(points, "SetLeft");
  world.step(12);
  assert.equal(world.get(points, "points").isRight, true);

  world.stepUntil(() => car.northM > 22, 200);
  driver.move(0, -1);
  world.stepUntil(() => car.northM > 37, 200);
  near(car.position[0], 3, 0.25);
  assert.equal(world.get(points, "points").isRight, false);

  car.runUntil(isStopped, 200);
  driver.press("sprint");
  driver.move(0, 1);
  world.stepUntil(() => car.northM < 11, 400);
  assert.equal(world.get(points, "points").isRight, true, "it pushed them over from behind");
});
