// Edit mode's tools, worked with a real mouse and real touches on a flat world.
import { expect, test } from "vitest";
import { CUBE } from "../fixtures/client-library.ts";
import { pixelFrom } from "./builder.ts";
import { Fingers } from "./fingers.ts";
import { flatWorld } from "./flat-world.ts";
import { MARKUP } from "./mods.ts";
import type { Playtest } from "./playtest.ts";
import { visitByTicks } from "./visit.ts";

const KIT = {
  manifest: { title: MARKUP },
  classes: {
    block: { extends: ["core:prop_static"], description: MARKUP, parts: [CUBE] },
    crate: { extends: ["core:prop_physics"], parts: [CUBE] },
  },
};
const PATIENCE = { timeout: 30_000, interval: 20 };
const TOUCH_TARGET_PX = 44;
const near = (values) => values.map((value) => expect.closeTo(value, 2));

let game: Playtest;
let fingers: Fingers;
let eye: number[];

visitByTicks(flatWorld({ kit: KIT }), {}, async (opened) => {
  game = opened;
  ({ eye } = await game.self());
});

const pixelOf = (place: number[]) => pixelFrom(eye, place, game.page.viewportSize());

const button = (name: string | RegExp) => game.button(name);
const ask = (request) => game.call("forge", request);
const entries = async () => (await ask({ kind: "layer" })).entries;
const placesOf = async (name: string) =>
  (await entries()).filter((entry) => entry.class?.endsWith(name)).map(({ at }) => at.world);

/** Waits for the status line to say that an edit is made, and shows it. */
async function done(label: RegExp) {
  await expect.poll(() => game.text(".forge-message"), PATIENCE).toMatch(label);
  await game.run(2);
  await game.drawn();
}

async function middleOf(name: string) {
  const { x, y, width, height } = await button(name).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function click(place: number[]) {
  const { x, y } = pixelOf(place);
  await game.page.mouse.click(x, y);
}

async function drag(from, to) {
  const { mouse } = game.page;
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y);
  await mouse.up();
}

async function spawn(name: string, place: number[]) {
  await game.page.keyboard.press("1");
  await game.page.keyboard.press("/");
  await game.page.keyboard.type(name);
  await game.page.keyboard.press("Enter");
  await click(place);
  await done(new RegExp(`Place ${name}`));
}

test("B opens edit mode, where things are placed on the grid and on each other", async () => {
  await game.page.keyboard.press("b");
  await game.page.locator(".catalogue-row", { hasText: MARKUP }).first().waitFor();
  await spawn("block", [-2.05, 0, -6.05]);
  await spawn("crate", [-2, 0.5, -6]);
  await spawn("speaker", [-4, 0, -6]);
  expect(await placesOf("block")).toEqual([[-2, 0.25, -6]]);
  expect(await placesOf("crate")).toEqual([near([-2, 0.75, -6])]);
  expect(await game.page.evaluate(() => window.planted)).toBeUndefined();
});

test("a thing slides with a drag and rises with an arrow, and undo names each move", async () => {
  await game.page.keyboard.press("2");
  await drag(pixelOf([-2, 0.75, -6]), pixelOf([0.05, 0.75, -6]));
  await done(/Move crate/);
  expect(await placesOf("crate")).toEqual([near([0, 0.75, -6])]);

  await game.page.keyboard.press("Control+z");
  await done(/Undone: Move crate/);
  expect(await placesOf("crate")).toEqual([near([-2, 0.75, -6])]);
  expect(await button("Redo: Move crate").isEnabled()).toBe(true);

  await click([-4, 0.2, -6]);
  const arrow = pixelOf([-4, 0.2, -6]);
  const risePx = arrow.y - pixelOf([-4, 1.25, -6]).y;
  await drag({ ...arrow, y: arrow.y - 70 }, { ...arrow, y: arrow.y - 70 - risePx });
  await done(/Move speaker/);
  expect(await placesOf("speaker")).toEqual([[-4, 1.2, -6]]);
});

test("a volume grows from its floor and turns in steps, and a thing is set down", async () => {
  const trigger = async () => (await entries()).find((entry) => entry.class?.endsWith("trigger"));
  const { x, y } = pixelOf([0, 0.5, -10]);
  await spawn("trigger", [0, 0, -10]);
  await game.page.keyboard.press("2");
  await click([0, 0.5, -10]);
  await button("Resize").click();
  await drag({ x, y: y - 45 }, { x, y: y - 90 });
  await done(/Change trigger/);
  const { at, kv } = await trigger();
  expect(kv.size).toEqual([1, expect.closeTo(2, 0), 1]);
  expect(at.world).toEqual([0, kv.size[1] / 2, -10]);

  await button("Turn").click();
  const middle = pixelOf(at.world);
  await drag({ x: x + 50, y: middle.y + 8 }, { x: x + 70, y: middle.y + 8 });
  await done(/Move trigger/);
  const [i, j, k, w] = (await trigger()).at.rot;
  const steps = (2 * Math.atan2(j, w)) / (Math.PI / 12);
  expect([i, k, steps]).toEqual(near([0, 0, Math.max(1, Math.round(steps))]));
  await game.page.keyboard.press("Delete");
  await done(/Remove trigger/);

  await click([-4, 1.2, -6]);
  await game.page.keyboard.press("g");
  await done(/Move speaker/);
  expect(await placesOf("speaker")).toEqual([[-4, 0.2, -6]]);
  await button("Undo: Move speaker").click();
  await done(/Undone/);
  await button("Slide").click();
});

test("a weld and a parent are made in two clicks, and a child goes with its parent", async () => {
  await game.page.keyboard.press("6");
  await click([-2, 0.75, -6]);
  await click([-2, 0.25, -5.75]);
  await done(/Weld/);
  await game.page.keyboard.press("7");
  await click([-4, 1.2, -6]);
  await click([-2, 0.25, -5.75]);
  await done(/Parent speaker/);

  const all = await entries();
  const [block, crate, speaker] = ["block", "crate", "speaker"].map((name) =>
    all.find((entry) => entry.class?.endsWith(name)),
  );
  expect(all.at(-1)).toMatchObject({ op: "weld", a: crate.iid, b: block.iid });
  expect(speaker.parent).toBe(block.iid);
});

test("a saved copy keeps its weld, lists the parent that it drops, and pastes turned", async () => {
  await game.page.keyboard.press("8");
  await click([-4, 1.2, -6]);
  await expect.poll(() => game.text(".dropped"), PATIENCE).toMatch(/speaker: Its parent/);
  await button("Select none").click();
  await drag(pixelOf([-4.6, 1.6, -6]), pixelOf([-1.4, -0.1, -6]));
  await game.page.getByText("3 things selected").waitFor();
  await game.page.getByLabel("Name for the copy").fill("<b>Stack</b>");
  await button("Save").click();
  await game.page.locator(".clips li", { hasText: "<b>Stack</b>" }).getByText("Paste").click();
  for (const key of "rr") await game.page.keyboard.press(key);
  await click([3, 0, -6]);
  await done(/Paste/);

  const [[, block], [, speaker]] = [await placesOf("block"), await placesOf("speaker")];
  expect(block[1]).toBeCloseTo(0.25, 2);
  // A quarter turn clockwise takes west to north.
  expect(speaker.map((metres, axis) => metres - block[axis])).toEqual(near([0, 0.95, -2]));
  expect((await entries()).filter(({ op }) => op === "weld")).toHaveLength(2);
  await game.page.keyboard.press("Control+z");
  await done(/Undone: Paste/);
});

test("ties are cut again, and Remove is chosen from the ring", async () => {
  await game.page.keyboard.press("6");
  await click([-2, 0.75, -6]);
  await button("Unweld from the block").click();
  await done(/Remove weld/);
  await game.page.keyboard.press("7");
  await click([-4, 1.2, -6]);
  await button("Free it from the block").click();
  await done(/Free speaker/);
  await game.page.mouse.click(300, 170, { button: "right" });
  await game.page.getByRole("menuitem", { name: "Remove" }).click();
  await click([-2, 0.75, -6]);
  await done(/Remove crate/);
  const left = await entries();
  expect(left.map((entry) => [entry.op, entry.parent])).toEqual(
    Array(2).fill(["place", undefined]),
  );
  expect(await game.text(".budget")).toMatch(/Entities 2 \//);
});

test("a long press opens the ring, one finger drags a thing, and two pan and pinch", async () => {
  fingers = await Fingers.on(game.page);
  await fingers.down({ x: 320, y: 170 });
  const item = await game.page.getByRole("menuitem", { name: "Move", exact: true }).boundingBox();
  expect(await game.page.evaluate(() => document.body.dataset.device)).toBe("touch");
  fingers.wait(1);
  await fingers.move({ x: item.x + item.width / 2, y: item.y + item.height / 2 });
  await fingers.up();
  await fingers.drag([pixelOf([-2, 0.25, -6]), pixelOf([2, 0.25, -6])]);
  await done(/Move block/);
  expect(await placesOf("block")).toEqual([[2, 0.25, -6]]);
  // That was a flick, which must not cost the next tap.
  await fingers.tap(await middleOf("Undo: Move block"));
  await done(/Undone/);

  const sizes = await game.page.evaluate(() =>
    [...document.querySelectorAll(".forge :is(button, label)")]
      .filter((one) => one.checkVisibility())
      .map((one) => Math.min(one.offsetWidth, one.offsetHeight)),
  );
  expect(Math.min(...sizes)).toBe(TOUCH_TARGET_PX);

  // The speaker's name shows where the camera has got to.
  const tagX = async () => {
    await game.drawn();
    const { x, width } = await game.page.locator(".marker-tag:visible").boundingBox();
    return x + width / 2;
  };
  const apart = (x, halfPx) => [-halfPx, halfPx].map((off) => ({ x: x + off, y: 110 }));
  const twoFingers = (from, to) => fingers.drag([from[0], to[0]], [from[1], to[1]]);
  const before = await tagX();
  await twoFingers(apart(320, 50), apart(340, 50));
  const panned = await tagX();
  expect(panned).toBeGreaterThan(before + 20);
  await twoFingers(apart(320, 60), apart(320, 30));
  expect(Math.abs((await tagX()) - 320)).toBeLessThan(Math.abs(panned - 320) / 2);
});

test("a finger goes back to play, walks, looks and jumps", async () => {
  await fingers.tap(await middleOf("Play"));
  await button("Jump").waitFor();
  await fingers.down({ x: 120, y: 260 });
  await fingers.move({ x: 120, y: 200 });
  await game.run(30);
  await fingers.up();
  await fingers.drag([
    { x: 400, y: 150 },
    { x: 500, y: 150 },
  ]);
  await fingers.down(await middleOf("Jump"));
  await game.run(12);
  await fingers.up();
  const { position, yawRad } = await game.self();
  expect(position[2]).toBeLessThan(eye[2] - 1);
  expect(position[1]).toBeGreaterThan(0.3);
  expect(yawRad).toBeCloseTo(-0.5);
  await fingers.tap(await middleOf("Build"));
  await button("Play").waitFor();
});
