// A stranger's JSON yard under the official clock, weather and fire, judged by its pixels.
import { readFileSync } from "node:fs";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { CUBE, siteOf } from "../fixtures/client-library.ts";
import { flatWorld } from "./flat-world.ts";
import type { Playtest } from "./playtest.ts";
import { visitByTicks } from "./visit.ts";

const OFFICIAL = ["clock", "weather", "heat", "fire"];
const town = JSON.parse(readFileSync("content/worlds/town.json", "utf8"));
const light = { type: "spot", lumens: 6000, coneDeg: 100, offset: [0, 4, 0] };
const yard = {
  classes: {
    lamp: { components: { light, photocell: {} } },
    crate: {
      extends: ["core:prop_physics"],
      parts: [{ ...CUBE, collider: { shape: "box", dims: [1, 1, 1] } }],
    },
  },
  documents: [
    siteOf("yard", {
      lamp: { class: "yard:class/lamp", at: [5, 0, -8] },
      crate: { class: "yard:class/crate", at: [0, 0.5, -6] },
    }),
  ],
};
const world = flatWorld(
  { yard },
  {},
  {
    mods: ["yard", ...OFFICIAL],
    grants: Object.fromEntries(OFFICIAL.map((mod) => [mod, town.grants[mod]])),
    settings: { weather: { start: "overcast", changes: false } },
  },
);

/** Left, top, right and bottom, in shares of the picture. */
const UNDER_LAMP = [0.74, 0.64, 0.84, 0.7];
const FAR_FROM_LAMP = [0.16, 0.64, 0.26, 0.7];
const ABOVE_CRATE = [0.42, 0.35, 0.58, 0.6];

let game: Playtest;
visitByTicks(world, {}, async (opened) => {
  game = opened;
  await game.play();
});

/** Gives a function from an area to its pixels' red, green and blue. */
async function photograph() {
  await game.run(30);
  for (let frame = 0; frame < 2; frame++) await game.drawn();
  const { data, width, height, channels } = decode(
    await game.page.screenshot({ caret: "initial" }),
  );
  return ([left, top, right, bottom]) => {
    const pixels = [];
    for (let y = Math.round(top * height); y < bottom * height; y++) {
      for (let x = Math.round(left * width); x < right * width; x++) {
        const first = (y * width + x) * channels;
        pixels.push([...data.subarray(first, first + 3)]);
      }
    }
    return pixels;
  };
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const brightness = (pixels) => mean(pixels.flat());
const isFlame = ([red, green, blue]) => red > 200 && red > green + 15 && red > blue + 90;

async function changeDay(edit) {
  await game.openMenu("Time and weather");
  await edit(game.page.locator(".day"));
  await game.page.evaluate(() => Object.assign(tap, { holdsClock: true }));
  await game.page.getByRole("button", { name: "Change the day" }).click();
  await game.loaded();
  await game.takeClock();
}

let noon: number;

test("at noon the lamp is off, and the ground is evenly lit", async () => {
  const area = await photograph();
  noon = brightness(area(FAR_FROM_LAMP));
  expect(noon).toBeGreaterThan(90);
  expect(Math.abs(brightness(area(UNDER_LAMP)) - noon)).toBeLessThan(12);
  expect(area(ABOVE_CRATE).filter(isFlame)).toEqual([]);
});

test("night is darker than noon but not black, and a lamp lights it", async () => {
  await changeDay((screen) => screen.getByLabel("Hour", { exact: true }).fill("1"));
  const area = await photograph();
  const unlit = brightness(area(FAR_FROM_LAMP));
  expect(unlit).toBeLessThan(noon / 2);
  expect(unlit).toBeGreaterThan(12);
  expect(brightness(area(UNDER_LAMP))).toBeGreaterThan(2 * unlit);
});

test("snow is white", async () => {
  await changeDay(async (screen) => {
    await screen.getByLabel("Hour", { exact: true }).fill("12");
    await screen.getByLabel("Start", { exact: true }).selectOption("snow");
  });
  const pixels = (await photograph())(FAR_FROM_LAMP);
  const colour = [0, 1, 2].map((channel) => mean(pixels.map((pixel) => pixel[channel])));
  expect(Math.min(...colour)).toBeGreaterThan(Math.max(190, noon + 20));
  expect(Math.max(...colour) - Math.min(...colour)).toBeLessThan(20);
});

test("a crate that is set alight shows flames", async () => {
  await changeDay((screen) => screen.getByLabel("Start", { exact: true }).selectOption("clear"));
  expect(await game.call("fire", "crate", "Ignite", null)).toMatch(/Sent/);
  await game.run(1800);
  const pixels = (await photograph())(ABOVE_CRATE);
  expect(pixels.filter(isFlame).length / pixels.length).toBeGreaterThan(0.01);
});

test("its crackle stops while a screen hides the world, and comes back with it", async () => {
  await game.page.evaluate(() => {
    window.loops = new Set();
    window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
      start() {
        // The weather's noise never ends: it is only turned down.
        if (this.loop && this.onended) loops.add(this);
        super.start();
      }

      stop(when) {
        loops.delete(this);
        super.stop(when);
      }
    };
  });
  const isHeard = async () => {
    await game.run(1);
    await game.drawn();
    return game.page.evaluate(() => loops.size > 0);
  };
  for (const isShown of [false, true, false]) {
    await game.page.keyboard.press("m");
    await expect.poll(isHeard).toBe(isShown);
  }
});
