import assert from "node:assert/strict";
import { test } from "node:test";
import { Car, countOutput, layCircle, layStraight, near, openYard } from "./line.mjs";

const isDerailed = (state) => state.isDerailed;

test("too fast for a curve, it leaves on the tangent as a dynamic body, until it is rerailed", async () => {
  const world = await openYard();
  layCircle(world, 20);
  const car = new Car(world);
  const derailments = countOutput(world, car.entity, "OnDerailed");
  const driver = car.board();
  driver.move(0, 1);
  car.runUntil(isDerailed, 300);
  near(car.speedMs, Math.sqrt(4.5 * 20), 0.2);

  driver.move(0, 0);
  world.step(180);
  const radiusOf = ([x, , z]) => Math.hypot(x + 20, z);
  assert.ok(radiusOf(car.position) > 20.5);
  assert.ok(car.speedMs < 0.1);
  assert.equal(derailments(), 1);

  world.fire(car.entity, "Rerail");
  world.step(30);
  near(radiusOf(car.position), 20 * Math.cos(3 / 20), 0.02);
  world.fire(car.entity, "StartService");
  world.step(90 + 120);
  near(car.speedMs, 2 * 1.1, 0.1);
});

async function driveAt(classId) {
  const world = await openYard();
  layStraight(world, 200);
  const thing = world.place(classId, { position: [0, 0, -15] });
  const car = new Car(world);
  const trailer = new Car(world, { position: [0, 0, 10] });
  car.board().move(0, 1);
  world.step(220);
  return { world, car, trailer, thing };
}

test("a crate on the line is shoved along it", async () => {
  const { world, car, thing } = await driveAt("yard:prop/crate");
  assert.equal(car.state.isDerailed, false);
  assert.ok(world.get(thing, "transform").position[2] < -20);
});

test("an 8 t boulder on the line derails every car, and the coupler holds", async () => {
  const { world, car, trailer } = await driveAt("yard:prop/boulder");
  world.step(90);
  assert.ok(car.state.isLoose && trailer.state.isLoose);
  near(car.northM - trailer.northM, 10, 0.5);
});

test("a coupler snaps when it is stretched, and rerailing couples the train again", async () => {
  const { world, car, trailer } = await driveAt("yard:prop/boulder");
  assert.ok(trailer.state.isLoose && !trailer.state.hasParted);
  const [x, y, z] = trailer.position;
  world.set(trailer.entity, "transform", { position: [x, y + 1, z + 4] });
  trailer.runUntil((state) => state.hasParted, 20);
  world.step(60);
  assert.ok(car.northM - trailer.northM > 11, "nothing pulls them together");

  world.fire(trailer.entity, "Rerail");
  world.step(2);
  assert.deepEqual([trailer.state.isLoose, trailer.state.hasParted], [false, false]);
  near(car.northM - trailer.northM, 10, 0.01);
});

test("a service that is derailed goes back on the rails after a minute, and carries on", async () => {
  const world = await openYard();
  layStraight(world, 200);
  const car = new Car(world, { kv: { service: true } });
  world.fire(car.entity, "Derail");
  world.step(60);
  assert.equal(car.state.isLoose, true);
  near(car.state.waitS, 59, 0.05);
  world.set(car.entity, "rail:car", { waitS: 0.5 });
  near(
    car.runUntil((state) => !state.isLoose, 60),
    31,
    2,
  );
  car.runUntil((state) => state.speedMs > 1, 240);
});

test("buffers stop a slow train, and a fast one derails", async () => {
  for (const [runM, derails] of [
    [1, false],
    [3, true],
  ]) {
    const world = await openYard();
    layStraight(world, 5 + runM);
    const car = new Car(world);
    car.board().move(0, 1);
    world.step(110);
    assert.equal(car.state.isDerailed, derails);
    if (!derails) near(car.northM, runM, 0.001);
  }
});

test("a collision derails both trains, and so does taking the track away", async () => {
  const world = await openYard();
  const track = layStraight(world, 200);
  const [car, parked, far] = [0, -15, -100].map((z) => new Car(world, { position: [0, 0, z] }));
  car.board().move(0, 1);
  car.runUntil(isDerailed, 150);
  assert.deepEqual([parked.state.isDerailed, far.state.isDerailed], [true, false]);
  world.fire(track, "Kill");
  far.runUntil(isDerailed, 5);
});
