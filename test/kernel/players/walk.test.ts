import { expect, test } from "vitest";
import { playerViews } from "../../../kernel/players/views.ts";
import { rotate } from "../../../kernel/space/pose.ts";
import { distance, LANES, yard } from "./yard.ts";

const start = yard();

function walking(x: number) {
  const run = start();
  const ada = run.join([x, 0, 0]);
  ada.move(0, 1);
  return { run, ada };
}

/** The player's position after each of that many ticks. */
function path(run, player, ticks: number): number[][] {
  return Array.from({ length: ticks }, () => run.step() && player.position);
}

const highest = (points: number[][]) => Math.max(...points.map(([, y]) => y));

test.each([
  ["walks", [0, 1], [], 4],
  ["goes no faster on the diagonal", [1, 1], [], 4],
  ["follows a half-pushed stick", [0, 0.5], [], 2],
  ["sprints", [0, 1], ["sprint"], 7],
  ["creeps when crouched", [0, 1], ["sprint", "crouch"], 1.8],
])("a player %s", (_, move, actions, speedMs) => {
  const { run, ada } = walking(0);
  ada.move(...move);
  for (const action of actions) ada.hold(action);
  const points = path(run, ada, 90);
  expect(distance(points[29], points[89])).toBeCloseTo(speedMs, 3);
});

test("speed builds over a few ticks, and a player stops within a quarter of a metre", () => {
  const { run, ada } = walking(0);
  run.step(3);
  expect(ada.velocity[2]).toBeCloseTo(-1.8, 5);
  run.step(30);
  const before = ada.position;
  ada.move(0, 0);
  run.step(10);
  expect(Math.hypot(...ada.velocity)).toBe(0);
  expect(distance(before, ada.position)).toBeLessThan(0.25);
});

test("forward is the way that they look: a quarter turn goes west", () => {
  const { run, ada } = walking(0);
  ada.look(Math.PI / 2, 1);
  run.step(60);
  expect(ada.position[0]).toBeLessThan(-3.5);
  expect(ada.position[2]).toBeCloseTo(0, 5);
});

test("a jump is a metre high, cannot be repeated in the air, and is kept if pressed just early", () => {
  const run = start();
  const ada = run.join();
  ada.press("jump");
  const rising = path(run, ada, 15);
  ada.press("jump");
  expect(highest([...rising, ...path(run, ada, 19)])).toBeCloseTo(1, 2);
  expect(ada.isGrounded).toBe(false);
  ada.press("jump");
  expect(highest(path(run, ada, 30))).toBeCloseTo(1, 2);
});

test("a ceiling cuts a jump short", () => {
  const run = start();
  const ada = run.join([LANES.roof, 0, 0]);
  ada.press("jump");
  expect(highest(path(run, ada, 30))).toBeCloseTo(2.2 - 1.8, 1);
  expect(ada.isGrounded).toBe(true);
});

test.each([
  ["kerb", 0.15],
  ["stairs", 1.8],
])(
  "a player walks up and down the %s without slowing, jolting or leaving the ground",
  (lane, y) => {
    const { run, ada } = walking(LANES[lane]);
    const views = [];
    for (const forward of [1, -1]) {
      ada.move(0, forward);
      for (let tick = 0; tick < 130; tick++) views.push(playerViews(run.step().state)[0]);
    }
    expect(views[129].position[1]).toBeCloseTo(y, 3);
    expect(views[129].position[2]).toBeLessThan(-8.4);
    expect(ada.position[1]).toBeCloseTo(0, 3);
    expect(views.every(({ grounded }) => grounded)).toBe(true);
    const jolts = views.slice(1).map(({ eye }, index) => Math.abs(eye[1] - views[index].eye[1]));
    expect(Math.max(...jolts)).toBeLessThan(0.075);
  },
);

test("a ledge above the knee stops a player until they jump", () => {
  const { run, ada } = walking(LANES.ledge);
  run.step(90);
  expect(distance(ada.position, [LANES.ledge, 0, -2.7])).toBeLessThan(0.05);
  ada.press("jump");
  run.step(60);
  expect(ada.position[1]).toBeCloseTo(0.8, 3);
});

test("a slope of 40 degrees can be climbed and stood on", () => {
  const { run, ada } = walking(LANES.ramp);
  run.step(120);
  ada.move(0, 0);
  const [, y, z] = path(run, ada, 10)[9];
  expect(y).toBeCloseTo((-3 - z) * Math.tan((40 * Math.PI) / 180), 3);
  expect(y).toBeGreaterThan(4);
  expect(distance(path(run, ada, 60)[59], [LANES.ramp, y, z])).toBeLessThan(1e-3);
});

test("a slope of 55 degrees cannot be climbed, even by jumping", () => {
  const { run, ada } = walking(LANES.cliff);
  const points = Array.from({ length: 60 }, () => {
    ada.press("jump");
    return path(run, ada, 5);
  });
  expect(highest(points.flat())).toBeLessThan(1.4);
});

test("a player slides along a wall at the speed that is left to them", () => {
  const { run, ada } = walking(LANES.wall - 2.5);
  run.step(60);
  ada.look(-Math.PI / 6);
  const points = path(run, ada, 90);
  expect(points[89][0] - points[29][0]).toBeGreaterThan(1.8);
  for (const [, , z] of points) expect(z).toBeCloseTo(-2.68, 1);
});

test("walking into a wheelie bin knocks it over", () => {
  const { run, ada } = walking(0);
  const bin = run.put("bin", [0, 0, -3]);
  run.step(60);
  ada.move(0, 0);
  run.step(120);
  const { position, rotation } = run.pose(bin);
  expect(Math.abs(rotate(rotation, [0, 1, 0])[1])).toBeLessThan(0.1);
  expect(distance(position, [0, 0, -3])).toBeLessThan(4);
});

test("a can is kicked along, and a skip does not budge", () => {
  const { run, ada } = walking(0);
  const [can, skip] = [run.put("can", [0, 0, -2]), run.put("skip", [0, 0, -9])];
  run.step(300);
  expect(run.pose(can).position[2]).toBeLessThan(-4);
  expect(distance(run.pose(skip).position, [0, 0, -9])).toBeLessThan(0.02);
  expect(ada.position[2]).toBeCloseTo(-7.68, 1);
});

test("a moving floor carries a player, who lands where they jumped from", () => {
  const run = start();
  const raft = run.put("raft", [-20, 0, 0]);
  const ada = run.step().join([-20, 0.2, 0]);
  run.step();
  for (let tick = 1; tick <= 120; tick++) {
    if (tick === 30) ada.press("jump");
    run.moveTo(raft, [-20, 0, -0.1 * tick]);
    run.step();
  }
  expect(distance(ada.position, [-20, 0.2, -12])).toBeLessThan(0.25);
});

test("a floor that teleports leaves the player behind", () => {
  const run = start();
  const raft = run.put("raft", [-20, 0, 0]);
  const ada = run.step().join([-20, 0.2, 0]);
  run.step(2).moveTo(raft, [-80, 0, 0]);
  run.step(30);
  expect(distance(ada.position, [-20, 0, 0])).toBeLessThan(0.01);
});

test("a player walks out of a solid thing that is put on top of them", () => {
  const run = start();
  const ada = run.join([-30, 0, 0]);
  run.put("hall", [-30, 0, 0]);
  run.step(10);
  ada.walkTo([-30, 0, 15], 400);
  expect(ada.position[1]).toBeCloseTo(0, 3);
});

test("players arrive apart, and cannot walk through each other", () => {
  const run = start();
  const [ada, bo] = [run.join(), run.join()];
  expect(distance(ada.position, bo.position)).toBeGreaterThan(0.6);
  ada.lookAt(bo.entity);
  ada.move(0, 1);
  for (let tick = 0; tick < 30; tick++) {
    run.step();
    expect(distance(ada.position, bo.position)).toBeGreaterThan(0.55);
  }
});

test("a player who falls in the water is put back on the bank, clear of the edge", () => {
  const run = start();
  const ada = run.join([0, 0, -90]);
  ada.move(0, 1);
  while (ada.position[1] > -1) run.step();
  ada.move(0, 0);
  run.step(60);
  expect(ada.isGrounded).toBe(true);
  expect(ada.position[2]).toBeGreaterThan(-98.3);
  expect(ada.position[2]).toBeLessThan(-95);
});
