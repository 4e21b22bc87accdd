// An author rides the hoverboard while editing it. Each test goes on from the last.
import { cpSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { develop } from "../fixtures/development.ts";
import { emptyFolder, removeSourceMods } from "../fixtures/source-mod.ts";
import { project } from "../host/cli/packages/command-line.ts";
import { launchChromium } from "./chromium.ts";
import { distance, Playtest } from "./playtest.ts";
import { afterPlaytest, VIEWPORT } from "./visit.ts";

const RIDE = "assembly/ride.ts";
let browser: Browser;
let dev: Awaited<ReturnType<typeof develop>>;
let game: Playtest;
let board: number;

const panel = () => game.page.locator(".build-problems");
const height = async () => (await game.self()).position[1];

beforeAll(async () => {
  const folder = join(emptyFolder(), "hoverboard");
  cpSync(join(INSTALL_ROOT, "examples/hoverboard"), folder, { recursive: true });
  [dev, browser] = await Promise.all([develop(folder, {}), launchChromium()]);
  game = await Playtest.at(browser, { url: dev.url, close: dev.stop }, undefined, VIEWPORT, true);
  await game.play();
  await game.run(60);
  const { id, position } = await game.nearest(/^hoverboard:/);
  board = id;
  await game.walkUpTo(position, 1.5);
  await game.hold(["e"], 2);
  await game.run(60);
  await game.page.evaluate(() => document.querySelector("canvas").classList.add("first"));
});
afterEach(({ task }) => afterPlaytest(game, task.name));
afterAll(async () => {
  await game?.close();
  await browser?.close();
  removeSourceMods();
});

test("an error is shown with its line, as text, while the old build carries the rider", async () => {
  dev.edit(RIDE, "RIDE_HEIGHT_M: f32 = 0.4;", "RIDE_HEIGHT_M: f32 = higher; // <b>up</b>");
  expect(await dev.outcome()).toContain("assembly/ride.ts:5:28 error");
  await panel().waitFor();
  expect(await game.text(".build-problems mark")).toBe("higher");
  expect(await game.text(".build-problems .excerpt")).toContain("// <b>up</b>");
  await game.run(30);
  expect(await height()).toBeCloseTo(0.45, 1);
});

test("code that faults in its first tick is turned away by the page, in both places", async () => {
  dev.edit(RIDE, "= higher;", "= 0.65;");
  dev.edit(RIDE, "    balance(boards", '    assert(dt < 0, "not yet");\n    balance(boards');
  expect(await dev.outcome()).toMatch(/not yet.*27 \| {5}assert.*Not reloaded/s);
  await panel().getByText("at ride (assembly/ride.ts:27)").waitFor();
  await game.run(60);
  expect(await height()).toBeCloseTo(0.45, 1);
});

test("the next good build clears the error, and lifts the same rider on the same board", async () => {
  dev.edit(RIDE, 'assert(dt < 0, "not yet");', 'if (rider.forward > 0) console.log("onward");');
  expect(await dev.outcome()).toContain("Reloaded hoverboard's code");
  await panel().waitFor({ state: "hidden" });
  await game.run(90);
  expect(await height()).toBeCloseTo(0.7, 1);
  expect((await game.self()).seat.entity).toBe(board);
  await game.hold(["w"], 1);
  await dev.until(/\] hoverboard: onward/);
});

test("the recording begins again at the swap, and replays exactly with the new code", async () => {
  const bytes = await game.page.evaluate(async () => [
    ...(await callWorker("exportRecording")).file,
  ]);
  const { report } = project({ "last.rec": Uint8Array.from(bytes) });
  const live = await game.call("hash");
  expect(await report("replay last.rec")).toMatchObject(live);
});

test("changed documents and assets keep the rider, the board's speed and the renderer", async () => {
  await game.page.keyboard.down("w");
  await game.run(90);
  const before = (await game.self()).position;
  dev.edit("component/board.json", '"parkedS"', '"laps": { "type": "int" }, "parkedS"');
  dev.edit("class/board.json", '"Hop"', '"Ollie"');
  dev.edit("mesh/board.gltf", "[0.02, 0.02, 0.025, 1]", "[0.9, 0.5, 0.02, 1]");
  expect(await dev.outcome()).toContain("Reloaded hoverboard's files");
  await game.run(11);
  const { seat, position } = await game.self();
  expect(seat.entity).toBe(board);
  // A fifth of a second at nearly 10 m/s.
  expect(distance(position, before)).toBeGreaterThan(1.6);
  expect(await game.text(".hud")).toContain("Ollie");
  expect(await game.page.locator("canvas.first").count()).toBe(1);
  await game.drawn();
});
