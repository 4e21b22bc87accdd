import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FAULT_TICK, withStreams, YARD } from "../fixtures/recorded-yard.ts";
import { project } from "../host/cli/packages/command-line.ts";
import { flatWorld } from "./flat-world.ts";
import type { Playtest } from "./playtest.ts";
import { visitByTicks } from "./visit.ts";

let game: Playtest;
let report: { bytes: Uint8Array; tick: number; hash: string };
visitByTicks(flatWorld(YARD), {}, (opened) => {
  game = opened;
});

const press = (name: string | RegExp) => game.button(name).click();
const position = () => game.shown(".replay-position");
const seek = (tick: number) => game.page.getByLabel("Position").fill(String(tick));

async function watch(bytes: Uint8Array) {
  const [chooser] = await Promise.all([
    game.page.waitForEvent("filechooser"),
    press("Watch a recording"),
  ]);
  await chooser.setFiles({ name: "a.myrec", mimeType: "", buffer: Buffer.from(bytes) });
}

test("a bug report from the browser replays in Node to the same hash", async () => {
  await game.play();
  await game.hold(["w"], 45);
  await game.hold(["Space", "d"], 20);
  await game.run(Math.max(1, 1300 - (await game.tick())));
  await game.page.evaluate(() => document.exitPointerLock());
  const [download] = await Promise.all([
    game.page.waitForEvent("download"),
    press("Export a bug report"),
  ]);
  const live = await game.call("hash");
  report = { ...live, bytes: readFileSync(await download.path()) };
  expect(download.suggestedFilename()).toBe(`bug-report-${live.tick}.myrec`);

  const { code, out } = await project({ "a.myrec": report.bytes }).run("replay a.myrec --json");
  expect({ code, ...JSON.parse(out) }).toMatchObject({ code: 0, ...live });
});

test("the viewer plays, pauses, seeks both ways and marks a fault", async () => {
  await watch(report.bytes);
  await position().toMatch(/tick [1-9]/);
  await press("Pause");
  await seek(1251);
  await position().toContain("0:20 / ");
  // A mod's text stays text.
  expect(await game.text(".replay-captions")).toContain("<b>toll</b>");

  await press(/shaky trapped/);
  await position().toContain(`tick ${FAULT_TICK + 1}`);
  await press("−1 tick");
  await position().toContain(`tick ${FAULT_TICK}`);
  expect(await game.text(".replay-captions")).not.toContain("trapped");
  await press("+1 tick");
  await position().toContain(`tick ${FAULT_TICK + 1}`);
  expect(await game.text(".replay-captions")).toContain("shaky trapped");
  expect(await game.page.locator(".replay-mark.keyframe").count()).toBe(
    Math.ceil(report.tick / 600) + 1,
  );
});

test("at speed it reaches the end with no divergence, and the game has waited", async () => {
  await game.page.locator(".replay select").selectOption("8");
  await press("Play");
  await position().toContain(`tick ${report.tick.toLocaleString("en")}`);
  expect(await game.text(".replay-play")).toBe("Play");
  expect(await game.text(".replay-notices")).toBe("");
  expect(await game.tick()).toBe(report.tick);
  await press("Close");
  // The viewer closes in its next frame, and those are held once the menu is back.
  await game.drawn();
  await expect.poll(() => game.tick()).toBeGreaterThan(report.tick);
});

test("a damaged file is refused, and the menu comes back", async () => {
  await game.dropFile("cut.myrec", report.bytes.subarray(0, 2000));
  await game.shown(".toast").toContain("it is cut short");
  expect(await game.mode()).toBe("menu");
});

test("a divergence pauses the viewer, which names the tick and what differs", async () => {
  const step = { kind: "controls", slot: 0, move: [0, 1], yawRad: 1, pitchRad: 0 };
  await watch(
    withStreams(report.bytes, 2, (streams) => {
      streams.inputs = [...streams.inputs.filter(([tick]) => tick < 1150), [1150, step]];
    }),
  );
  await position().toMatch(/tick [1-9]/);
  await seek(1140);
  const notices = () => game.shown(".replay-notices");
  await notices().toContain("differs from the recording from tick 1,150");
  await game.shown(".replay-play").toBe("Play");
  await press("Play");
  await notices().toMatch(/player#0.*"transform": position is/);
});
