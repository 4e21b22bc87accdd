// Saving in the browser, on a flat world. Each test goes on from where the last ended.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openSave } from "../../host/runtime/saves/open-save.ts";
import { packSave, unpackSave } from "../../host/runtime/saves/save-file.ts";
import { saveWorld } from "../../host/runtime/saves/save-world.ts";
import { busyHarbour, CRITIC, SHOP, stepped } from "../fixtures/saved-harbour.ts";
import { watModSet } from "../fixtures/wat-world.ts";
import { flatWorld } from "./flat-world.ts";
import { MARKUP } from "./mods.ts";
import type { Playtest } from "./playtest.ts";
import { visit } from "./visit.ts";

const MODS = { shop: SHOP, critic: CRITIC };
const modSet = watModSet(MODS);

let game: Playtest;
visit(flatWorld(MODS), {}, (opened) => {
  game = opened;
});

const shown = (selector: string) => expect.poll(() => game.text(selector));
const call = (...request: unknown[]) => game.page.evaluate((args) => callWorker(...args), request);
const press = (name: string, within = "body") =>
  game.page.locator(within).getByRole("button", { name, exact: true }).first().click();
const entities = async () => (await call("usage")).entities;
const fromMenu = async (item: RegExp) => {
  await game.page.evaluate(() => document.exitPointerLock());
  await expect
    .poll(async () => {
      if ((await game.mode()) !== "menu") await game.page.keyboard.press("Escape");
      return game.mode();
    })
    .toBe("menu");
  await game.page.locator(".menu-item").filter({ hasText: item }).click();
};
const switchCritic = async (isOn: boolean) => {
  await fromMenu(/^Mods/);
  await game.page.getByLabel("Load critic", { exact: true }).setChecked(isOn);
  await game.applyMods();
};

test("a save from Node goes on identically in Chromium, and back again", async () => {
  const { world } = busyHarbour(modSet);
  // The browser lets go of any keys that a saved player was holding.
  world.queueInput({ kind: "controls", slot: 0, move: [0, 0], yawRad: 0, pitchRad: 0 });
  world.queueInput({ kind: "action", slot: 0, action: "sprint", isDown: false });
  await game.dropFile("harbour.mysave", packSave(saveWorld(stepped(world, 1))));
  await shown(".save-outcome").toContain("Imported");
  // Asked of the worker directly, so that the world stays paused.
  await call("loadSave", { kind: "named", name: "harbour" });
  for (const ticks of [0, 1, 9, 50]) {
    await call("step", ticks);
    expect((await call("hash")).hash).toBe(stepped(world, ticks).hash());
  }

  await game.page.getByLabel("Name of the save").fill(MARKUP.slice(0, 50));
  await press("Save");
  await shown(".save-row .title").toMatch(/^<img src=\/planted/);
  const download = game.page.waitForEvent("download");
  await press("Export");
  const exported = unpackSave(readFileSync(await (await download).path()), "exported");
  const back = openSave(modSet, exported, { clock: false });
  expect(back.report.isExact).toBe(true);
  expect(stepped(back.world, 30).hash()).toBe(stepped(world, 30).hash());
});

test("a damaged file is not imported", async () => {
  const before = await game.text(".save-list");
  await game.dropFile("cut.mysave", packSave(new Map()).subarray(0, 70));
  await shown(".save-outcome").toContain("cut.mysave: this save is damaged: it is cut short");
  expect(await game.text(".save-list")).toBe(before);
});

test("switching a mod off keeps its things, and the player's", async () => {
  await press("Load", '.save-row:has-text("harbour")');
  await game.loaded();
  expect(await entities()).toBe(9);
  await switchCritic(false);
  await shown(".toasts").toContain("1 mod is off");
  expect(await entities()).toBe(8);
  await fromMenu(/^Saves/);
  await shown(".saves aside").toMatch(
    /critic.*is missing.*Kept until this mod returns: 1 stored value, 1 entity/,
  );
});

test("the next visit continues from the autosave, with the same mods, and a mod's things return with it", async () => {
  await game.takeClock();
  await call("step", 130);
  await call("autosave");
  const { tick } = await call("hash");
  await game.page.reload();
  await game.loaded();
  await shown(".toasts").toContain("Welcome back");
  expect((await call("hash")).tick).toBeGreaterThanOrEqual(tick);
  expect(await entities()).toBe(8);
  await switchCritic(true);
  expect(await entities()).toBe(9);
  expect((await call("savesStatus")).dormant).toEqual([]);
});

test("purging takes two presses, and a new game leaves a save of the old one", async () => {
  await switchCritic(false);
  await fromMenu(/^Saves/);
  await press("Purge");
  expect((await call("savesStatus")).dormant).toHaveLength(1);
  await press("Purge for good?");
  await shown(".saves aside").toContain("None. If you switch a mod off");
  const { tick } = await call("hash");
  await press("New game");
  await game.loaded();
  await expect.poll(entities).toBe(7);
  const { listings } = await call("savesStatus");
  expect(listings.find(({ slot }) => slot.name.startsWith("Before")).tick).toBeGreaterThanOrEqual(
    tick,
  );
});

/** Autosaves, and then changes what was stored, as something other than this page might. */
async function autosaveAndEdit(change: "damage" | "another tab's") {
  await game.takeClock();
  await call("step", 130);
  await call("autosave");
  await game.page.evaluate(async (change) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const store = (await done(indexedDB.open("modyard-saves")))
      .transaction("saves", "readwrite")
      .objectStore("saves");
    const key = (await done(store.getAllKeys())).find(
      ([, , name, age]) => name === "Autosave" && age === "latest",
    );
    const save = await done(store.get(key));
    const edit =
      change === "damage" ? { file: save.file.slice(0, -9) } : { savedAtMs: 1, tick: 77_777 };
    await done(store.put({ ...save, ...edit }, key));
  }, change);
}

test("an autosave that another tab has made is kept", async () => {
  const kept = async () =>
    (await call("savesStatus")).listings.filter(({ slot }) => slot.name.includes("another tab"));
  await autosaveAndEdit("another tab's");
  expect(await kept()).toEqual([]);
  await call("step", 130);
  await call("autosave");
  expect(await kept()).toMatchObject([{ tick: 77_777 }]);
});

test("a damaged autosave is set aside, and the one before it continues", async () => {
  await autosaveAndEdit("damage");
  await game.page.reload();
  await game.loaded();
  await shown(".toasts").toMatch(
    /The autosave cannot be opened: this save is damaged.*the previous autosave/s,
  );
  await fromMenu(/^Saves/);
  await shown(".save-list").toContain("Autosave that was not continued");
});
