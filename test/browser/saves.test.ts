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

const press = (name: string, within = "body") => game.button(name, within).first().click();
const entities = async () => (await game.call("usage")).entities;
const switchCritic = async (isOn: boolean) => {
  await game.openMenu(/^Mods/);
  await game.page.getByLabel("Load critic", { exact: true }).setChecked(isOn);
  await game.applyMods();
};

test("a save from Node goes on identically in Chromium, and back again", async () => {
  const { world } = busyHarbour(modSet);
  // The browser lets go of any keys that a saved player was holding.
  world.queueInput({ kind: "controls", slot: 0, move: [0, 0], yawRad: 0, pitchRad: 0 });
  world.queueInput({ kind: "action", slot: 0, action: "sprint", isDown: false });
  await game.dropFile("harbour.mysave", packSave(saveWorld(stepped(world, 1))));
  await game.shown(".save-outcome").toContain("Imported");
  // Asked of the worker directly, so that the world stays paused.
  await game.call("loadSave", { kind: "named", name: "harbour" });
  for (const ticks of [0, 1, 9, 50]) {
    await game.call("step", ticks);
    expect((await game.call("hash")).hash).toBe(stepped(world, ticks).hash());
  }

  await game.page.getByLabel("Name of the save").fill(MARKUP.slice(0, 50));
  await press("Save");
  await game.shown(".save-row .title").toMatch(/^<img src=\/planted/);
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
  await game.shown(".save-outcome").toContain("cut.mysave: this save is damaged: it is cut short");
  expect(await game.text(".save-list")).toBe(before);
});

test("switching a mod off keeps its things, and the player's", async () => {
  await press("Load", '.save-row:has-text("harbour")');
  await game.loaded();
  expect(await entities()).toBe(9);
  await switchCritic(false);
  await game.shown(".toasts").toContain("1 mod is off");
  expect(await entities()).toBe(8);
  await game.openMenu(/^Saves/);
  await game
    .shown(".saves aside")
    .toMatch(/critic.*is missing.*Kept until this mod returns: 1 stored value, 1 entity/);
});

test("the next visit continues from the autosave, with the same mods and options, and a mod's things return with it", async () => {
  await game.takeClock();
  await game.call("step", 130);
  await game.call("autosave");
  const { tick } = await game.call("hash");
  await game.button(/^Back/, ".saves").click();
  await game.page.getByLabel("Look speed").last().fill("2.5");
  await game.page.reload();
  await game.loaded();
  await game.shown(".toasts").toContain("Welcome back");
  expect(await game.page.getByLabel("Look speed").last().inputValue()).toBe("2.5");
  expect((await game.call("hash")).tick).toBeGreaterThanOrEqual(tick);
  expect(await entities()).toBe(8);
  await switchCritic(true);
  expect(await entities()).toBe(9);
  expect((await game.call("savesStatus")).dormant).toEqual([]);
});

test("purging takes two presses, and a new game leaves a save of the old one", async () => {
  await switchCritic(false);
  await game.openMenu(/^Saves/);
  await press("Purge");
  expect((await game.call("savesStatus")).dormant).toHaveLength(1);
  await press("Purge for good?");
  await game.shown(".saves aside").toContain("None. If you switch a mod off");
  const { tick } = await game.call("hash");
  await press("New game");
  await game.loaded();
  await expect.poll(entities).toBe(7);
  const { listings } = await game.call("savesStatus");
  expect(listings.find(({ slot }) => slot.name.startsWith("Before")).tick).toBeGreaterThanOrEqual(
    tick,
  );
});

/** Autosaves, and then changes what was stored, as something other than this page might. */
async function autosaveAndEdit(change: "damage" | "another tab's" | "a later version's") {
  await game.takeClock();
  await game.call("step", 130);
  await game.call("autosave");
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
    const edit = {
      damage: { file: save.file.slice(0, -9) },
      "another tab's": { savedAtMs: 1, tick: 77_777 },
      "a later version's": { format: save.format + 1 },
    }[change];
    await done(store.put({ ...save, ...edit }, key));
  }, change);
}

test("an autosave that another tab has made is kept", async () => {
  const kept = async () =>
    (await game.call("savesStatus")).listings.filter(({ slot }) =>
      slot.name.includes("another tab"),
    );
  await autosaveAndEdit("another tab's");
  expect(await kept()).toEqual([]);
  await game.call("step", 130);
  await game.call("autosave");
  expect(await kept()).toMatchObject([{ tick: 77_777 }]);
});

test("a damaged autosave is set aside, and the one before it continues", async () => {
  await autosaveAndEdit("damage");
  await game.page.reload();
  await game.loaded();
  await game
    .shown(".toasts")
    .toMatch(/The autosave cannot be opened: this save is damaged.*the previous autosave/s);
  await game.openMenu(/^Saves/);
  await game.shown(".save-list").toContain("Autosave that was not continued");
});

test("an autosave that a later version has shelved is refused by name, and not written over", async () => {
  await autosaveAndEdit("a later version's");
  await game.call("step", 130);
  expect((await game.call("autosave")).refusal).toMatchObject([
    { code: "newer-format", message: expect.stringContaining("shelved-save has format 2") },
  ]);
});

test("the console's key is a letter in any field but the console's own", async () => {
  const name = game.page.getByLabel("Name of the save");
  await name.pressSequentially("a`b");
  expect([await name.inputValue(), await game.mode()]).toEqual(["a`b", "saves"]);
  await name.blur();
  await game.page.keyboard.press("`");
  expect(await game.mode()).toBe("console");
  await game.page.keyboard.press("`");
  expect(await game.mode()).toBe("playing");
});
