// One drive through the town, by the keyboard. Each test goes on from where the last ended.
import { expect, test } from "vitest";
import { rotate } from "../../kernel/space/pose.ts";
import { distance, type Playtest } from "./playtest.ts";
import { visitByTicks } from "./visit.ts";

let game: Playtest;
let car: number;
visitByTicks("town", {}, (opened) => {
  game = opened;
});

const MPH_PER_MS = 2.23694;
/** The junctions round the block to the west of the spawn, and back to it. */
const BLOCK = [
  [0, -63],
  [-58, -63],
  [-58, 35],
  [0, 35],
  [0, -14],
];
const TURN_IN_M = 7;
const CORNER_MS = 7;
const STRAIGHT_MS = 17;

/** Follows the middle of the road from one place until it is time to turn at the next. */
async function driveTo([fromX, fromZ]: number[], [toX, toZ]: number[], arriveMs: number) {
  const lengthM = Math.hypot(toX - fromX, toZ - fromZ);
  const [alongX, alongZ] = [(toX - fromX) / lengthM, (toZ - fromZ) / lengthM];
  for (let glances = 0; glances < 200; glances++) {
    const {
      position: [x, , z],
      velocity,
      seat,
    } = await game.self();
    const leftM = (toX - x) * alongX + (toZ - z) * alongZ;
    if (leftM < TURN_IN_M) return;
    const speedMs = Math.hypot(...velocity);
    const aimM = leftM - 5 - 0.6 * speedMs;
    const bearingRad = Math.atan2(x - toX + aimM * alongX, z - toZ + aimM * alongZ) - seat.yawRad;
    const offRad = Math.atan2(Math.sin(bearingRad), Math.cos(bearingRad));
    const isStraight = Math.abs(offRad) < 0.07;
    const wantedMs = Math.min(
      Math.abs(offRad) < 0.2 ? STRAIGHT_MS : CORNER_MS,
      arriveMs + 0.6 * (leftM - TURN_IN_M),
    );
    const pedal = speedMs < wantedMs ? ["w"] : speedMs > wantedMs + 1 ? ["s"] : [];
    await game.keepDown([...pedal, ...(isStraight ? [] : [offRad > 0 ? "a" : "d"])]);
    await game.run(isStraight ? 14 : 6);
  }
  throw new Error(`Stuck at ${(await game.self()).position} on the way to ${toX}, ${toZ}.`);
}

const held = (kind: string) =>
  game.page.evaluate(
    ([wanted, id]) => tap.held.filter((one) => one.kind === wanted && one.entity === id),
    [kind, car],
  );

test("a hatch stands a few steps from the spawn, and E gets in", async () => {
  await game.play();
  await game.run(30);
  const { id, position } = await game.nearest(/^ncl:vehicle\/hatch/);
  car = id;
  expect(distance(position, (await game.self()).position)).toBeLessThan(10);
  await game.walkUpTo([position[0], 0.8, position[2]], 3);
  expect(await game.text(".prompt")).toContain("Drive");
  await game.hold(["e"], 10);
  expect((await game.self()).seat.entity).toBe(car);
  expect(await game.text('[aria-label="Mod vehicles"] .dial')).toMatch(/^0mph/);
  expect((await held("loop")).map((loop) => loop.id)).toEqual(["vehicles:sound/engine"]);
});

test("S backs it up under its reversing lamps, and the brakes light up", async () => {
  await game.keepDown(["s"]);
  await game.run(50);
  expect((await held("glow")).map(({ name }) => name)).toEqual(["reverse"]);
  await game.keepDown(["w"]);
  await game.run(4);
  expect(await held("glow")).toContainEqual(expect.objectContaining({ name: "tail", strength: 1 }));
});

test("it drives round the block unscathed, and the dial reads its speed", async () => {
  for (const [n, to] of BLOCK.entries()) {
    await driveTo(BLOCK[n - 1] ?? [0, 0], to, n + 1 < BLOCK.length ? CORNER_MS : STRAIGHT_MS);
  }
  const mph = Math.hypot(...(await game.self()).velocity) * MPH_PER_MS;
  expect(mph).toBeGreaterThan(20);
  expect(Math.abs(Number.parseInt(await game.text(".dial"), 10) - mph)).toBeLessThan(2);
  expect(await held("dent")).toEqual([]);
});

test("driving into the bank stops it, and dents its nose", async () => {
  await driveTo([0, 0], [0, -103], STRAIGHT_MS);
  await game.keepDown(["w"]);
  await game.run(45);
  await game.keepDown(["Space"]);
  await game.run(120);
  const { position, rotation } = await game.thing(car);
  expect(position[2]).toBeGreaterThan(-106);
  expect(Math.hypot(...(await game.self()).velocity)).toBeLessThan(2);
  expect(rotate(rotation, [0, 1, 0])[1]).toBeGreaterThan(0.9);
  expect((await held("dent")).some(({ point, push }) => point[2] < -1.5 && push[2] > 0.1)).toBe(
    true,
  );
});

test("E gets out beside it, and the engine stops", async () => {
  await game.keepDown([]);
  await game.hold(["e"], 20);
  const { seat, grounded, position } = await game.self();
  const hatch = await game.thing(car);
  expect([seat, grounded]).toEqual([undefined, true]);
  expect(distance(position, hatch.position)).toBeLessThan(2.5);
  expect(await held("loop")).toEqual([]);
  // The bank job's ring is near by, and shows the wallet to someone who stands at it.
  expect(["", "ModmissionsMissionsWallet£0"]).toContain(await game.text(".mod-panels"));
});
