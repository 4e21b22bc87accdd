// A concrete plane with the town's vehicles to hand, and a driver who has only a player's controls.
import assert from "node:assert/strict";
import { scenario } from "modyard/testing";

export const HATCH = "ncl:vehicle/hatch";
export const MS_PER_MPH = 0.44704;
export const TICK_S = 1 / 60;

/** `garage` holds variants of them, and things to drive at. */
export function openTrack(options = {}) {
  return scenario({ with: ["test/garage"], ...options });
}

export async function startIn(classId, placement) {
  return new Drive(await openTrack(), classId, placement);
}

export function assertNear(actual, expected, share) {
  const isNear = Math.abs(actual - expected) <= share * Math.abs(expected);
  assert.ok(isNear, `${actual} is not within ${100 * share}% of ${expected}`);
}

export function rotate([x, y, z, w], [a, b, c]) {
  const [p, q, r] = [2 * (y * c - z * b), 2 * (z * a - x * c), 2 * (x * b - y * a)];
  return [a + w * p + y * r - z * q, b + w * q + z * p - x * r, c + w * r + x * q - y * p];
}

export function distanceM(from, to) {
  return Math.hypot(...from.map((metres, axis) => to[axis] - metres));
}

export class Drive {
  /** Places a vehicle, and has a player get into it from its right. */
  constructor(world, classId, { position = [0, 0, 0], ...placement } = {}) {
    this.world = world;
    this.car = world.place(classId, { position, ...placement });
    this.player = world.join("Driver", { position: [position[0] + 2, position[1], position[2]] });
    this.player.lookAt(this.car);
    world.step();
    this.player.press("use");
    world.stepUntil(() => this.player.seat === this.car && this.isRunning, 30);
    world.step(10);
  }

  get isRunning() {
    return this.world.entities("vehicles:running").includes(this.car);
  }

  get position() {
    return this.world.get(this.car, "transform").position;
  }

  get speedMs() {
    const [x, , z] = this.world.get(this.car, "dynamics").velocity;
    return Math.hypot(x, z);
  }

  /** To the left. */
  get yawRads() {
    return this.world.get(this.car, "dynamics").angularVelocity[1];
  }

  /** Between where it points and where it goes. */
  get slideRad() {
    const [x, , z] = this.world.get(this.car, "dynamics").velocity;
    const [aheadX, , aheadZ] = this.pointing([0, 0, -1]);
    return Math.abs(Math.atan2(x * aheadZ - z * aheadX, x * aheadX + z * aheadZ));
  }

  get state() {
    const read = (component) => this.world.get(this.car, component);
    return { ...read("vehicles:car"), ...(this.isRunning && read("vehicles:running")) };
  }

  /** One of its own directions, in the world. */
  pointing(direction) {
    return rotate(this.world.get(this.car, "transform").rotation, direction);
  }

  /** Holds the controls for a time. */
  hold(controls, seconds) {
    this.player.drive(controls);
    this.world.step(Math.round(seconds / TICK_S));
  }

  /** Holds the controls until something is true, and gives the seconds that that took. */
  until(controls, condition, mostS = 30) {
    const from = this.world.tick;
    this.player.drive(controls);
    this.world.stepUntil(condition, mostS / TICK_S);
    return (this.world.tick - from) * TICK_S;
  }

  reach(speedMs) {
    return this.until({ throttle: 1 }, () => this.speedMs >= speedMs);
  }

  /** Steers for a time, with a foot that keeps to a speed. */
  cruise(speedMs, steer, seconds, eachTick = () => {}) {
    for (let tick = 0; tick < seconds / TICK_S; tick++) {
      this.hold(
        { steer, throttle: Math.min(Math.max(2 * (speedMs - this.speedMs), 0), 1) },
        TICK_S,
      );
      eachTick();
    }
  }
}
