// The town's street race, from its marker to its reward, by the keyboard. Each test goes on from the last.
import { expect, test } from "vitest";
import { apart, TownDriver } from "../fixtures/town-driver.ts";
import { RINGS } from "../fixtures/town-missions.ts";
import type { Playtest } from "./playtest.ts";
import { visitByTicks } from "./visit.ts";

let game: Playtest;
let driver: TownDriver;
visitByTicks("town", {}, async (opened) => {
  game = opened;
  // The route depends on when the race starts. Steering by keys, this driver cannot win them all.
  await game.run(1140);
});

const PANEL = '[aria-label="Mod missions"]';
const gates = [];

/** Follows the rings until `count` have been seen, or none is left. */
async function driveOn(count = Infinity) {
  while (gates.length < count) {
    const { self, rings } = await game.page.evaluate(() => ({
      self: tap.self,
      rings: tap.held.filter(({ kind, radiusM }) => kind === "beacon" && radiusM === 4),
    }));
    if (rings.length === 0) return;
    for (const { position } of rings) {
      if (gates.some((gate) => apart(gate, position) < 1)) continue;
      gates.push(position);
      driver.headFor(position);
    }
    const speedMs = Math.hypot(...self.velocity);
    const { offRad, wantedMs } = driver.glance(self.position, self.seat.yawRad, speedMs);
    const isStraight = Math.abs(offRad) < 0.06;
    const pedal = speedMs < wantedMs ? ["w"] : speedMs > wantedMs + 1 ? ["s"] : [];
    await game.keepDown([...pedal, ...(isStraight ? [] : [offRad > 0 ? "a" : "d"])]);
    await game.run(isStraight ? 12 : 5);
  }
}

test("from the spawn, a sign gives the race's title and reward", async () => {
  await game.play();
  await game.run(30);
  await game.drawn();
  const sign = game.page.locator(".pin.sign", { hasText: "Street race" });
  expect(await sign.isVisible()).toBe(true);
  expect(await sign.textContent()).toContain("£250");
});

test("standing in its ring counts down", async () => {
  await game.walkUpTo([0, 1.6, RINGS.race[2]], 0.5);
  await game.walkUpTo([RINGS.race[0], 1.6, RINGS.race[2]], 0.5);
  expect(await game.text(".banner")).toContain("Starts in 3");
});

test("then the clock runs, and an arrow points to the car behind", async () => {
  await game.run(190);
  await game.drawn();
  expect(await game.text(".timer b")).toBe("1:30");
  expect(await game.text(`${PANEL} .task`)).toBe("Get in the orange Dreier");
  expect(await game.text(".waypoint[data-out-of-view]")).toBe("5 m");
});

test("each checkpoint leads to the next", async () => {
  const { position } = await game.nearest(/saloon/);
  await game.walkUpTo([position[0], 0.8, position[2]], 2.5);
  await game.hold(["e"], 10);
  driver = new TownDriver(position);
  await driveOn(4);
  expect(await game.text(`${PANEL} .task[data-state=done]`)).toBe("Checkpoint 2 of 6");
  expect(await game.text(`${PANEL} .task[data-state=open]`)).toBe("Checkpoint 3 of 6");
});

test("finishing shows the reward, and it is in the wallet", async () => {
  await driveOn();
  await game.keepDown(["Space"]);
  await game.run(30);
  const banner = await game.text(".banner");
  expect(banner).toMatch(/^Mission passed.*\n\+(£250|£400)/);
  expect(await game.text(`${PANEL} tr`)).toBe(`Wallet${banner.match(/£\d+/)}`);
  expect(await game.page.locator(".timer").isVisible()).toBe(false);
});
