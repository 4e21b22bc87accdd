// Owners who tell the truth, 150 ms away, with 75 ms of jitter either way.
import { expect, test } from "vitest";
import { Playback } from "../../../../host/runtime/recording/playback.ts";
import { Recorder } from "../../../../host/runtime/recording/recorder.ts";
import { Recording } from "../../../../host/runtime/recording/recording.ts";
import { distance } from "../../../kernel/players/yard.ts";
import { Match } from "./match.ts";
import { LANES, placed, track, WALL_Z } from "./track.ts";

const ownPosition = ({ copy, slot }) => copy.state.players.inSlot(slot).position;

test("a driver who weaves, slides and brakes is believed, and sets off triggers on the server", () => {
  const match = new Match();
  const driver = match.driver("open");
  driver.steer(0, 1);
  match.step(200);
  for (let tick = 0; tick < 180; tick++) {
    driver.steer(Math.sin(tick / 15), 1);
    driver.hold("jump", tick > 120);
    match.step();
  }
  driver.steer(0, 0);
  match.stepUntil(() => driver.speedMs < 0.01);
  match.step(30);

  expect(driver.takeRulings()).toEqual([]);
  expect(distance(driver.player.position, [LANES.open, 0, 0])).toBeGreaterThan(50);
  expect(distance(driver.player.position, ownPosition(driver))).toBeLessThan(0.02);
  expect(match.world.state.instances.of(placed(match.world, "laps")).logic.value).toBe(1);
});

test.each(["ramp", "parked"])("meeting the %s at speed brings no correction", (lane) => {
  const match = new Match();
  const driver = match.driver(lane);
  driver.steer(0, 1);
  match.step(300);
  expect(driver.takeRulings()).toEqual([]);
  expect(driver.player.position[2]).toBeLessThan(-20);
});

test("hitting a wall brings no correction, and the server deals the damage just once", () => {
  const lostJ = (ownsIt: boolean) => {
    const match = new Match();
    const driver = match.driver("wall");
    const car = driver.ref.entity;
    const before = match.get(car, "health").hp;
    if (!ownsIt) driver.lie = (report) => report.epoch--;
    driver.steer(0, 1);
    match.step(300);
    expect(driver.takeRulings()).toEqual([]);
    expect(driver.player.position[2]).toBeGreaterThan(WALL_Z);
    return before - match.get(car, "health").hp;
  };
  const byServerJ = lostJ(false);
  expect(byServerJ).toBeGreaterThan(10_000);
  expect(lostJ(true) / byServerJ).toBeCloseTo(1, 1);
});

test("a walker who sprints, turns, jumps and meets a wall is believed", () => {
  const match = new Match();
  const walker = match.walker([LANES.wall, 0, WALL_Z + 15]);
  walker.hold("sprint");
  let highestM = 0;
  for (let tick = 0; tick < 240; tick++) {
    walker.steer(0, 1, Math.sin(tick / 20));
    if (tick % 45 === 0) walker.press("jump");
    match.step();
    highestM = Math.max(highestM, walker.player.position[1]);
  }
  expect(walker.takeRulings()).toEqual([]);
  expect(highestM).toBeCloseTo(1, 1);
  expect(walker.player.position[2]).toBeLessThan(WALL_Z + 1);
});

test("one who sees a moving floor late may walk about on it, and step off it", () => {
  const match = new Match();
  const ferry = placed(match.world, "ferry");
  const walker = match.walker([LANES.ferry, 0.2, 0]);
  const from = match.world.tick + 30;
  match.scenery = (world, isCopy) => {
    const seconds = Math.max(0, world.tick - from - (isCopy ? 25 : 0)) / 60;
    const wentM = seconds < 2 ? 1.5 * seconds * seconds : 6 * seconds - 6;
    world.editor.set(ferry, "transform", { position: [LANES.ferry, 0, -wentM] });
  };
  match.step(180);
  walker.steer(0.5, 0);
  match.step(40);
  expect(walker.player.gait.platform.local.position[0]).toBeGreaterThan(0.5);
  match.step(120);

  expect(walker.player.gait.platform).toBeUndefined();
  expect(walker.takeRulings()).toEqual([]);
  expect(walker.player.position[2]).toBeCloseTo(ownPosition(walker)[2], 1);
});

test("two who walk into each other are not corrected for seeing each other late", () => {
  const match = new Match();
  const [first, second] = [match.walker([-20, 0, 0]), match.walker([-20, 0, -5])];
  const from = match.world.tick;
  match.scenery = (world, isCopy) => {
    const other = world === first.copy ? second : first;
    const controls = { move: [0, 1], yawRad: other.player.yawRad, pitchRad: 0 };
    if (isCopy && match.world.tick === from + 25)
      world.queueInput({ kind: "controls", slot: other.slot, ...controls });
  };
  first.steer(0, 1);
  second.steer(0, 1, Math.PI);
  match.step(120);
  expect([first.takeRulings(), second.takeRulings()]).toEqual([[], []]);
  expect(first.player.position[2]).toBeLessThan(-2);
});

test("a stall of a quarter of a second costs a fast driver nothing, and its delay is then made up", () => {
  const match = new Match({ delayMs: 50, jitterMs: 0 });
  const driver = match.driver("open");
  const lateTicks = () =>
    (60 * distance(driver.player.position, ownPosition(driver))) / driver.speedMs;
  driver.steer(0, 1);
  match.step(130);
  driver.up.isBlocked = true;
  match.step(15);
  driver.up.isBlocked = false;
  driver.steer(0, 0.1);
  match.step(30);
  expect(lateTicks()).toBeGreaterThan(15);
  match.step(540);
  expect(lateTicks()).toBeLessThan(7);
  expect(driver.takeRulings()).toEqual([]);
});

test("a stall on the way into a trigger does not set it off twice", () => {
  const match = new Match({ delayMs: 0, jitterMs: 0 });
  const walker = match.walker([LANES.open + 3, 0, -17]);
  walker.steer(0, 1);
  match.stepUntil(() => walker.player.position[2] < -18.2);
  walker.up.isBlocked = true;
  match.step(15);
  walker.up.isBlocked = false;
  match.step(30);
  expect(match.world.state.instances.of(placed(match.world, "laps")).logic.value).toBe(1);
  expect(walker.takeRulings()).toEqual([]);
});

test("a guest whose machine runs at four fifths of the speed keeps their car and their passenger", () => {
  const match = new Match();
  const driver = match.driver("open");
  const passenger = match.rider("open");
  driver.stepsPerTick = 0.8;
  driver.steer(0.1, 1);
  match.step(300);
  expect(driver.takeRulings()).toEqual([]);
  expect(driver.speedMs).toBeGreaterThan(8);
  expect(passenger.takeRulings()).toEqual(["revoke displaced"]);
  expect(passenger.player.seat.entity).toBe(driver.ref.entity);
  expect(distance(passenger.player.position, driver.player.position)).toBeLessThan(2);
});

test("a blast that only the server knows of reaches the owner, as one correction", () => {
  const match = new Match();
  const driver = match.driver("open");
  const { physics } = match.world.state;
  const car = driver.ref.entity;
  physics.shove(car, [6 * physics.part(car).massKg, 0, 0]);
  match.step(120);
  expect(driver.corrections).toEqual(["pushed"]);
  expect(ownPosition(driver)[0]).toBeGreaterThan(LANES.open + 1.5);
  expect(distance(driver.player.position, ownPosition(driver))).toBeLessThan(0.02);
});

test("a recording of owned bodies replays exactly, and keeps only the reports that changed something", async () => {
  const match = new Match();
  const driver = match.driver("wall");
  driver.steer(0.02, 1);
  match.step(100);
  const recorder = new Recorder();
  recorder.begin(match.world, track);
  match.inputs.length = 0;
  const walker = match.walker([-20, 0, 0]);
  walker.cheat = (motion) => {
    motion.position = motion.position.with(0, motion.position[0] + 0.001);
  };
  walker.steer(0, 1);
  match.step(150);

  const moved = ({ slot }) => match.moves.filter((move) => move.slot === slot).length;
  expect(Math.min(moved(driver), moved(walker))).toBeGreaterThan(1);
  expect(moved(driver)).toBeLessThan(30);
  const playback = new Playback(new Recording((await recorder.pack()).file, ""), track.modSet);
  while (playback.tick < match.world.tick) playback.step();
  expect([playback.divergence, playback.world.hash()]).toEqual([undefined, match.world.hash()]);
});
