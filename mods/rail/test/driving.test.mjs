import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ABOUT_TURN,
  Car,
  G,
  lay,
  layCircle,
  layStraight,
  near,
  openYard,
  ROLLING_MS2,
} from "./line.mjs";

test("a driver's power and brake give what force over mass says, and the dashboard shows it", async () => {
  const world = await openYard();
  layStraight(world, 200);
  const car = new Car(world);
  const driver = car.board();
  driver.move(0, 1);
  world.step(180);
  const speedMs = 3 * (2.5 - ROLLING_MS2);
  near(car.speedMs, speedMs, 0.02);
  near(car.northM, (speedMs * 3) / 2, 0.1);
  const [{ figure, label }] = driver.widgets();
  assert.deepEqual([figure, label], ["16", "mph\nForward"]);

  const fromM = car.northM;
  driver.move(0, -1);
  world.step(200);
  near(car.northM - fromM, (speedMs * speedMs) / (2 * (2.5 + ROLLING_MS2)), 0.1);
  assert.equal(car.speedMs, 0);

  driver.press("sprint");
  driver.move(0, 1);
  world.step(60);
  near(world.get(car.entity, "dynamics").velocity[2], 2.5 - ROLLING_MS2, 0.02);
});

test("a 1 in 10 climb takes its share of the pull, pitches the car, and does not move it on its brakes", async () => {
  const world = await openYard();
  lay(world, "track", [0, 0, 0], {
    path: [
      [0, -2, 20],
      [0, 10, -100],
    ],
  });
  const car = new Car(world);
  const driver = car.board();
  near(car.northM, 0, 0.01);
  driver.move(0, 1);
  world.step(120);
  const slopeRad = Math.atan(0.1);
  near(car.speedMs, 2 * (2.5 - ROLLING_MS2 - G * Math.sin(slopeRad)), 0.02);
  near(2 * Math.asin(world.get(car.entity, "transform").rotation[0]), slopeRad, 0.001);
});

test("top speed is where the motor's power equals the air's drag", async () => {
  const world = await openYard();
  layStraight(world, 200);
  const car = new Car(world, { classId: "yard:vehicle/barn" });
  car.board().move(0, 1);
  world.step(480);
  near(car.speedMs, Math.cbrt(60_000 / (0.5 * 1.2 * 800)), 0.05);
});

test("an upgrade changes its pull", async () => {
  const world = await openYard();
  layStraight(world, 200);
  const car = new Car(world, { kv: { build: { slots: { motor: "yard:vpart/motor" } } } });
  car.board().move(0, 1);
  world.step(60);
  near(car.speedMs, 1.25 - ROLLING_MS2, 0.02);
});

test("on a curve each car lies on the chord between its bogies, and carries whoever stands on it", async () => {
  const world = await openYard();
  layCircle(world, 30);
  const car = new Car(world);
  const passenger = world.join("Passenger", { position: [0, 0.35, 3] });
  car.board().move(0, 1);
  world.step(240);
  const radiusOf = ([x, , z]) => Math.hypot(x + 30, z);
  near(radiusOf(car.position), 30 * Math.cos(3 / 30), 0.01);
  near(Math.hypot(...[0, 2].map((axis) => passenger.position[axis] - car.position[axis])), 3, 0.2);
  assert.ok(car.northM > 15);
});

test("cars placed end to end are one train, until the one between them goes", async () => {
  const world = await openYard();
  layStraight(world, 200);
  const first = new Car(world);
  const middle = new Car(world, { position: [0, 0, 10], rotation: ABOUT_TURN });
  const last = new Car(world, { position: [0, 0, 20] });
  first.board().move(0, 1);
  world.step(120);
  assert.ok(first.northM > 4);
  near(middle.northM, first.northM - 10, 0.001);
  near(last.northM, first.northM - 20, 0.001);

  world.fire(middle.entity, "Kill");
  world.step(120);
  assert.equal(last.speedMs, 0);
  assert.ok(first.speedMs > 9);
});

test("a car that is met gently is coupled, and can be drawn away", async () => {
  const world = await openYard();
  layStraight(world, 200);
  const engine = new Car(world);
  const wagon = new Car(world, { position: [0, 0, -11.2] });
  const driver = engine.board();
  driver.move(0, 1);
  engine.runUntil(({ noseCar }) => noseCar === wagon.entity, 90);
  driver.move(0, -1);
  world.step(60);
  driver.press("sprint");
  driver.move(0, 1);
  world.step(260);
  assert.ok(engine.northM < -5);
  near(wagon.northM - engine.northM, 10, 0.05);
});

test("a train reports its section, coasts to a stop when that is cut, and goes on when it is restored", async () => {
  const world = await openYard();
  layStraight(world, 200);
  const first = lay(world, "overhead", [0, 0, 0], { lengthM: 10 });
  const second = lay(world, "overhead", [0, 0, -55], { lengthM: 100 });
  const tram = new Car(world, { classId: "yard:vehicle/tram" });
  const driver = tram.board();
  assert.deepEqual(world.get(tram.entity, "pickup"), { section: first, load: 0 });
  driver.move(0, 1);
  world.step(200);
  assert.deepEqual(world.get(tram.entity, "pickup"), { section: second, load: 1 });

  world.fire(second, "SetPowered", false);
  world.step();
  const { speedMs, northM } = tram;
  const ticks = tram.runUntil((state) => state.speedMs === 0, 400);
  near(ticks / 60, speedMs / (0.1 * G), 0.05);
  near(tram.northM - northM, (speedMs * speedMs) / (2 * 0.1 * G), 0.1);
  assert.equal(driver.widgets().at(-1).text, "No power");

  world.fire(second, "SetPowered", true);
  world.step(60);
  near(tram.speedMs, 2.5 - 0.1 * G, 0.05);
});
