import { describe, expect, test } from "vitest";
import { playerViews } from "../../../kernel/players/views.ts";
import { rotationOf } from "../../../kernel/space/angles.ts";
import { compose, multiply, NO_ROTATION, relativeTo } from "../../../kernel/space/pose.ts";
import { distance, seat, yard } from "./yard.ts";

const panel = (name: string, dims: number[], offset: number[], mass = 200) => ({
  name,
  node: name,
  physmat: "core:phys/plastic",
  mass,
  collider: { shape: "box", dims, offset },
});

/** A closed room, 2.4 m by 8 inside and 2.2 high, whose floor is at its origin. */
function saloon(motion: string) {
  const parts = [
    panel("floor", [2.6, 0.2, 8.2], [0, -0.1, 0], 1000),
    panel("roof", [2.6, 0.1, 8.2], [0, 2.25, 0]),
    panel("left", [0.1, 2.2, 8], [-1.25, 1.1, 0]),
    panel("right", [0.1, 2.2, 8], [1.25, 1.1, 0]),
    panel("front", [2.6, 2.2, 0.1], [0, 1.1, -4.05]),
    panel("back", [2.6, 2.2, 0.1], [0, 1.1, 4.05]),
  ];
  const joints = parts
    .slice(1)
    .map(({ name }) => ({ a: "floor", b: name, type: "fixed", anchor: [0, 0, 0] }));
  const places = [seat({ pos: [0.8, 0.5, -3.4], driver: true })];
  for (const z of [0, 2]) places.push(seat({ pos: [0.8, 0.5, z] }), seat({ pos: [-0.8, 0.5, z] }));
  return { motion, parts, joints, components: { seat: places } };
}

const start = yard({
  classes: { train: saloon("kinematic"), bus: { ...saloon("dynamic"), fused: true } },
});
const HOME = [-50, 10, 0];
const SPEED_MS = 22;
const CURVE_M = 120;

/** Players board it at rest, clear of the ground. Then `move` works it before each tick. */
function journey(name: string, places: number[][], move: (trip, seconds: number) => void) {
  const run = start();
  const carrier = run.put(name, HOME);
  const parts = () => [run.state.physics.part(carrier)];
  const trip = {
    run,
    carrier,
    parts,
    ticks: 0,
    riders: [],
    step(ticks = 1) {
      for (let tick = 0; tick < ticks; tick++) {
        move(trip, ++trip.ticks / 60);
        run.step();
      }
    },
    local: (point: number[]) =>
      relativeTo(run.pose(carrier), { position: point, rotation: NO_ROTATION }).position,
    /** Where a rider is in the carrier's frame after each tick. */
    path: (rider, ticks: number) =>
      Array.from({ length: ticks }, () => trip.step() ?? trip.local(rider.position)),
  };
  for (const place of places) {
    if (name === "bus") accelerate(trip, [0, 0, 0]);
    const { position } = compose(run.pose(carrier), { position: place, rotation: NO_ROTATION });
    trip.riders.push(run.join(position));
  }
  return trip;
}

/** Holds it up against gravity too. */
function accelerate({ run, parts }, [x, y, z]: number[]) {
  const linear = [x / 60, (y + 9.81) / 60, z / 60];
  for (const part of parts()) run.state.physics.pushes.add(part, { linear, angular: [0, 0, 0] });
}

/** Round a left-hand curve, reaching full speed in a second. */
function curve({ run, carrier }, seconds: number) {
  const yawRad = (SPEED_MS * (seconds < 1 ? (seconds * seconds) / 2 : seconds - 0.5)) / CURVE_M;
  const [x, y, z] = HOME;
  const position = [x - CURVE_M * (1 - Math.cos(yawRad)), y, z - CURVE_M * Math.sin(yawRad)];
  run.world.editor.set(carrier, "transform", { position, rotation: rotationOf(yawRad) });
}

/** North, reaching full speed in a second and then coasting. */
const straight = (trip, seconds: number) => accelerate(trip, [0, 0, seconds <= 1 ? -SPEED_MS : 0]);

const furthestFrom = (point: number[], path: number[][]) =>
  Math.max(...path.map((one) => distance(one, point)));

describe.each([
  ["a kinematic train on a curve", "train", curve],
  ["a dynamic bus", "bus", straight],
])("in %s at 22 m/s", (_, name, move) => {
  test("players who stand shoulder to shoulder, or by the back wall, stay within 2 mm", () => {
    const places = [
      [0, 0, 0],
      [0.5, 0, 0.4],
      [0, 0, 3.67],
    ];
    const trip = journey(name, places, move);
    for (let tick = 0; tick < 150; tick++) {
      trip.step();
      for (const [index, { position }] of trip.riders.entries()) {
        expect(distance(trip.local(position), places[index])).toBeLessThan(0.002);
      }
    }
    expect(Math.hypot(...trip.parts()[0].velocity)).toBeCloseTo(SPEED_MS, 1);
  });

  test("a player walks at their usual pace, and a wall stops them without being moved", () => {
    const trip = journey(name, [[0, 0, -3]], move);
    const [ada] = trip.riders;
    trip.step(70);
    const speedMs = Math.hypot(...trip.parts()[0].velocity);
    ada.move(0, -1);
    const path = Array.from({ length: 180 }, () => {
      ada.look(playerViews(trip.run.state)[0].floorYawRad);
      return trip.path(ada, 1)[0];
    });
    expect(path[79][2] - path[19][2]).toBeCloseTo(4, 2);
    expect(furthestFrom([0, 0, 3.68], path.slice(120))).toBeLessThan(0.05);
    expect(Math.hypot(...trip.parts()[0].velocity)).toBeCloseTo(speedMs, 2);
  });

  test("a jump as it gathers speed lands where it began", () => {
    const trip = journey(name, [[0, 0, 0]], move);
    const [ada] = trip.riders;
    trip.step(20);
    ada.press("jump");
    const path = trip.path(ada, 60);
    expect(Math.max(...path.map(([, y]) => y))).toBeCloseTo(2.2 - 1.8, 1);
    expect(distance(path[59], [0, 0, 0])).toBeLessThan(0.002);
  });

  test("a passenger takes the seat that they look at, and stands up inside", () => {
    const trip = journey(name, [[0, 0, 1]], move);
    const [ada] = trip.riders;
    trip.step(70);
    const seatAt = { position: [-0.8, 0.5, 2], rotation: NO_ROTATION };
    ada.lookAt(compose(trip.run.pose(trip.carrier), seatAt).position);
    ada.press("use");
    expect(furthestFrom(seatAt.position, trip.path(ada, 10))).toBeLessThan(0.002);
    ada.press("use");
    const path = trip.path(ada, 60);
    expect(ada.seat).toBeUndefined();
    expect(path[0][1]).toBeCloseTo(0, 2);
    expect(distance(path[0], seatAt.position)).toBeLessThan(1.1);
    expect(furthestFrom(path[0], path)).toBeLessThan(0.002);
  });

  test("a snapshot continues with equal hashes", () => {
    const trip = journey(name, [[0, 0, 3]], move);
    trip.riders[0].move(0.3, 1);
    trip.step(70);
    const copy = trip.run.copy();
    const twin = {
      run: { world: copy, state: copy.state },
      carrier: trip.carrier,
      parts: () => [copy.state.physics.part(trip.carrier)],
    };
    for (let tick = 0; tick < 40; tick++) {
      trip.step();
      move(twin, trip.ticks / 60);
      copy.step();
    }
    expect(copy.hash()).toBe(trip.run.world.hash());
  });
});

test("a bus that stops dead does not throw its passenger backwards, or out", () => {
  const trip = journey("bus", [[0, 0, -3.67]], (self, seconds) => {
    if (self.ticks === 80) accelerate(self, [0, 0, SPEED_MS * 60]);
    else straight(self, seconds);
  });
  expect(furthestFrom([0, 0, -3.67], trip.path(trip.riders[0], 120))).toBeLessThan(0.1);
});

test("a boat that heaves and rolls by 15 degrees keeps a player who leans on its wall inside", () => {
  const trip = journey("train", [[0, 0, 0]], ({ run, carrier }, seconds) => {
    const rollRad = 0.26 * Math.sin(2 * seconds);
    const rotation = multiply(NO_ROTATION, [0, 0, Math.sin(rollRad / 2), Math.cos(rollRad / 2)]);
    const position = [HOME[0], HOME[1] + Math.sin(3 * seconds), -5 * seconds];
    run.world.editor.set(carrier, "transform", { position, rotation });
  });
  const [ada] = trip.riders;
  expect(furthestFrom([0, 0, 0], trip.path(ada, 190))).toBeLessThan(0.002);
  ada.move(1, 0);
  for (const [x, y] of trip.path(ada, 220).slice(30)) {
    expect(x).toBeGreaterThan(0.35);
    expect(x).toBeLessThan(1.1);
    expect(y).toBeCloseTo(0, 2);
  }
});

test("a player who walks off a moving roof keeps its speed", () => {
  const trip = journey("bus", [[0, 2.3, 0]], straight);
  const [ada] = trip.riders;
  trip.step(70);
  ada.move(1, 0);
  trip.step(30);
  ada.move(0, 0);
  trip.step(20);
  expect(ada.isGrounded).toBe(false);
  expect(ada.velocity[2]).toBeLessThan(1 - SPEED_MS);
});

test("a player walks from one moving wagon to the next without a stumble", () => {
  const run = start();
  const wagons = [0, -4.1].map((z) => ({ z, entity: run.put("raft", [-50, 10, z]) }));
  const ada = run.step().join([-50, 10.2, 0]);
  ada.move(0, 1);
  const aheadM = Array.from({ length: 70 }, (_, tick) => {
    const goneM = (SPEED_MS * (tick + 1)) / 60;
    for (const { z, entity } of wagons) run.moveTo(entity, [-50, 10, z - goneM]);
    run.step();
    return -ada.position[2] - goneM;
  });
  for (let tick = 10; tick < 70; tick++) {
    expect(aheadM[tick] - aheadM[tick - 1]).toBeCloseTo(4 / 60, 3);
  }
});

test("cargo that rides beside a player neither blocks nor knocks them", () => {
  const gently = (trip, seconds: number) =>
    accelerate(trip, [0, 0, seconds <= 2 ? -SPEED_MS / 2 : 0]);
  const trip = journey("bus", [[0.5, 0, 3]], gently);
  const bin = trip.run.put("bin", [HOME[0], HOME[1], 3.9 - 0.28]);
  const path = trip.path(trip.riders[0], 180);
  expect(furthestFrom([0.5, 0, 3], path)).toBeLessThan(0.002);
  expect(distance(trip.local(trip.run.pose(bin).position), [0, 0, 3.62])).toBeLessThan(0.2);
});
