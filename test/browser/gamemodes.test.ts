// Bin bowling on the flat world, by the mouse. Each test goes on from the last.
import { expect, test } from "vitest";
import type { Playtest } from "./playtest.ts";
import { visitByTicks } from "./visit.ts";

let game: Playtest;
visitByTicks("examples/bin_bowling", {}, (opened) => {
  game = opened;
});

const bins = () =>
  game.page.evaluate(
    () => [...tap.things.values()].filter(({ classId }) => classId.endsWith("prop/bin")).length,
  );

async function choose(label: string) {
  await game.openMenu("Gamemodes");
  await game.button(label).click();
  await game.run(3);
}

test("a ball is bowled, and the scoreboard has it in the team's colour", async () => {
  await game.play();
  await game.run(2);
  await game.click("left", 55);
  await game.run(340);
  const row = game.page.locator(".scoreboard .own");
  expect(await row.textContent()).toMatch(/^Player(X10|([1-9])\2)$/);
  expect(await row.getAttribute("style")).toContain("srgb-linear 0.8");
});

test("the menu stops it, and nothing is left", async () => {
  await choose("Stop");
  expect([await bins(), await game.text(".mod-panels")]).toEqual([0, ""]);
});

test("starting it again turns the view down the lane", async () => {
  await game.lookAt([20, 1, 0]);
  await choose("Start");
  await game.drawn();
  await game.hold(["a"], 1);
  expect([await bins(), Math.abs((await game.self()).yawRad)]).toEqual([10, 0]);
});
