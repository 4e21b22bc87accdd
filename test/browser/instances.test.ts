// Into private instances and back, on a flat world. Each test goes on from where the last ended.
import { expect, test } from "vitest";
import { GRANTS, idleMods, RUNNER, YARD, yardId } from "../fixtures/errands.ts";
import { flatWorld } from "./flat-world.ts";
import type { Playtest } from "./playtest.ts";
import { visitByTicks } from "./visit.ts";

/** With the runner that is 60 mods with code, so the world and one instance fill the page. */
const IDLE_MODS = idleMods(59);

let game: Playtest;
visitByTicks(
  flatWorld({ runner: RUNNER, yard: YARD, ...IDLE_MODS }, {}, { grants: GRANTS }),
  {},
  (opened) => {
    game = opened;
  },
);

const panel = () => game.shown(".mod-panels");
const carts = () =>
  game.page.evaluate(
    () => [...tap.things.values()].filter(({ classId }) => classId === "yard:class/cart").length,
  );

async function startHeist() {
  await game.call("input", { kind: "press-button", mod: "runner", id: "heist" });
  await game.run(3);
  await panel().toContain("Inside");
}

test("the picture, the keys and the panels follow the player in and out, with no loading screen", async () => {
  await game.play();
  const canvas = await game.page.locator(".world canvas").elementHandle();
  await startHeist();
  expect(await carts()).toBe(3);
  await game.hold(["w"], 60);
  await game.run(60);
  await panel().toContain("Outside, paid 100");
  expect([await carts(), await game.mode()]).toEqual([2, "playing"]);
  expect((await game.self()).position[2]).toBeLessThan(-3);
  expect(await canvas.evaluate((element) => element.isConnected)).toBe(true);
});

test("a page that is full of memories opens one instance after another", async () => {
  await game.call("input", { kind: "respawn" });
  for (let round = 2; round <= 6; round++) {
    await game.run(30);
    await startHeist();
    await game.call("fire", yardId("safe"), "Add", "4");
    await game.run(6);
    await panel().toContain(`Outside, paid ${100 * round}`);
  }
});

test("the autosave goes on in the instance after a reload", async () => {
  await game.run(30);
  await startHeist();
  await game.call("autosave");
  await game.page.reload();
  await game.loaded();
  await game.play();
  await panel().toContain("Inside");
  await game.call("fire", yardId("safe"), "Add", "4");
  await game.run(6);
  await panel().toContain("Outside, paid 700");
});
