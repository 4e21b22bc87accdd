// Owners who change their own copy of the world, or what they say of it.
import { beforeAll, describe, expect, test } from "vitest";
import { add, scale } from "../../../../kernel/space/pose.ts";
import { Match } from "./match.ts";
import { LANES, placed, WALL_Z } from "./track.ts";

const NEAR = { delayMs: 30, jitterMs: 0 };
const [X, Y, Z, SPEED_Y, SPEED_Z] = [0, 1, 2, 8, 9];

/** Flat out for four seconds. */
function sprint(prepare = (_driver) => {}) {
  const match = new Match(NEAR);
  const driver = match.driver("open");
  let highestM = 0;
  prepare(driver);
  driver.steer(0, 1);
  for (let tick = 0; tick < 240; tick++) {
    match.step();
    highestM = Math.max(highestM, driver.player.position[1]);
  }
  return { driver, wentM: -driver.player.position[2], speedMs: driver.speedMs, highestM };
}

const cheating = (cheat) => (driver) => {
  driver.cheat = ({ lanes }) => cheat(lanes);
};

describe("a driver", () => {
  let honest: ReturnType<typeof sprint>;
  beforeAll(() => {
    honest = sprint();
  });

  test.each([
    ["teleports", (lanes) => (lanes[Z] -= 50)],
    ["creeps ahead by 1 cm a step", (lanes) => (lanes[Z] -= 0.01)],
    ["adds 0.6 m/s² to the engine", (lanes) => (lanes[SPEED_Z] -= 0.01)],
    ["flies", (lanes) => (lanes[SPEED_Y] += 0.2)],
  ])("who %s is corrected, and gains next to nothing", (_, cheat) => {
    const { driver, wentM, speedMs, highestM } = sprint(cheating(cheat));
    expect(driver.corrections).toContain("implausible");
    expect(speedMs).toBeLessThan(honest.speedMs + 1);
    expect(wentM).toBeLessThan(honest.wentM + 3);
    expect(highestM).toBeLessThan(honest.highestM + 0.5);
  });

  test("whose clock runs half as fast again goes no further", () => {
    const { wentM } = sprint((driver) => {
      driver.stepsPerTick = 1.5;
    });
    expect(wentM).toBeLessThanOrEqual(honest.wentM + 0.5);
  });

  test.each([
    ["a stale epoch", (report) => report.epoch--],
    ["another body", (report) => report.entity++],
    ["NaN", ({ motion }) => motion.lanes.fill(Number.NaN)],
    ["no rotation at all", ({ motion }) => motion.lanes.fill(0, 3, 7)],
    ["no parts", ({ motion }) => (motion.lanes = new Float32Array(0))],
    ["a walker's motion", (report) => (report.motion = WALKING)],
  ])("who reports %s moves nothing", (_, spoil) => {
    const match = new Match(NEAR);
    const driver = match.driver("cart");
    driver.lie = (report) => {
      report.motion.lanes[X] += 0.1;
      spoil(report);
    };
    match.step(20);
    expect(match.moves).toEqual([]);
  });

  test("cannot dodge a crash by driving through the wall in their own copy", () => {
    const match = new Match(NEAR);
    const driver = match.driver("wall");
    const car = driver.ref.entity;
    const before = match.get(car, "health").hp;
    driver.cheat = ({ lanes }) => {
      if (lanes[Z] < WALL_Z + 2.6 && lanes[Z] > WALL_Z) lanes[Z] = WALL_Z - 2.6;
    };
    driver.steer(0, 1);
    match.step(260);
    expect(driver.player.position[2]).toBeGreaterThan(WALL_Z);
    expect(match.get(car, "health").hp).toBeLessThan(before);
  });
});

const WALKING = {
  kind: "walking",
  position: [0, 0, 0],
  velocity: [0, 0, 0],
  airTicks: 0,
  jumpTicks: 0,
};

describe("a walker", () => {
  test.each([
    ["the base world's wall", [LANES.wall, 0, WALL_Z + 0.5], WALL_Z],
    ["a shut door", [LANES.cart + 20, 0, -1.5], -2],
  ])("cannot edge into %s", (_, position, wallZ) => {
    const match = new Match(NEAR);
    const walker = match.walker(position);
    walker.steer(0, 1);
    match.step(30);
    walker.lie = ({ motion }) => {
      motion.position = add(walker.player.position, [0, 0, -0.15]);
    };
    match.step(60);
    expect(walker.corrections).toContain("obstructed");
    expect(walker.player.position[2]).toBeGreaterThan(wallZ + 0.3);
  });

  test("who says that the air is ground jumps no second time", () => {
    const match = new Match(NEAR);
    const walker = match.walker([-20, 0, 0]);
    let asideM = 0.006;
    walker.lie = ({ motion }) => {
      asideM = -asideM;
      Object.assign(motion, { airTicks: 0, position: add(motion.position, [asideM, 0, 0]) });
    };
    let highestM = 0;
    for (let tick = 0; tick < 120; tick++) {
      if (tick % 12 === 0) walker.press("jump");
      match.step();
      highestM = Math.max(highestM, walker.player.position[Y]);
    }
    expect(match.moves.length).toBeGreaterThan(20);
    expect(highestM).toBeCloseTo(1, 1);
  });

  test.each(["alone", "beside an accomplice"])(
    "who runs too fast, %s, gains a pace at most",
    (how) => {
      const match = new Match(NEAR);
      const runners = [match.walker([-20, 0, 0])];
      if (how !== "alone") runners.push(match.walker([-22, 0, 0]));
      for (const runner of runners) {
        runner.cheat = (motion) => {
          motion.position = add(motion.position, scale(motion.velocity, 0.1 / 60));
        };
        runner.hold("sprint");
        runner.steer(0, 1);
      }
      match.step(240);
      expect(runners[0].corrections).toContain("implausible");
      expect(-runners[0].player.position[2]).toBeLessThan(7 * 4 + 0.75);
    },
  );

  test("cannot borrow the speed of a floor that they are not on", () => {
    const match = new Match(NEAR);
    const ferry = placed(match.world, "ferry");
    const walker = match.walker([LANES.ferry + 10, 0, 0]);
    const from = match.world.tick;
    const ferryZ = () => (from - match.world.tick) / 6;
    match.scenery = (world, isCopy) =>
      isCopy || world.editor.set(ferry, "transform", { position: [LANES.ferry, 0, ferryZ()] });
    walker.lie = ({ motion }) => {
      motion.platform = { entity: ferry, part: 0 };
      motion.position = [10, 0, -3 - ferryZ()];
      motion.velocity = [0, 0, 10];
    };
    match.step(40);
    expect(walker.corrections).toContain("obstructed");
    expect(walker.player.position[2]).toBeCloseTo(0, 2);
  });
});
