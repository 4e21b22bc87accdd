// One visit to the town, as `npm start` serves it. Each test goes on from where the last ended.
import { expect, test } from "vitest";
import { packagePath } from "../../host/client/offering.ts";
import { Session } from "../../host/client/worker/session.ts";
import { installedBundle } from "../../host/disk/installed-bundle.ts";
import { zipFiles } from "../../host/packages/zip/read-zip.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { rotate } from "../../kernel/space/pose.ts";
import { zipOf } from "../fixtures/client-library.ts";
import { loadWorld } from "../fixtures/load-world.ts";
import { STARTER_MODS } from "../fixtures/starter-mods.ts";
import { LOOPER } from "./mods.ts";
import { distance, type Playtest } from "./playtest.ts";
import { visitByTicks } from "./visit.ts";

let game: Playtest;
visitByTicks("town", STARTER_MODS, (opened) => {
  game = opened;
});

/** 1 when it stands, and 0 when it lies on its side. */
const uprightness = ({ rotation }) => rotate(rotation, [0, 1, 0])[1];

test("the town loads with rising progress, and opens on the controls", async () => {
  const fractions = await game.page.evaluate(() => tap.loadingFractions);
  expect(new Set(fractions).size).toBeGreaterThan(3);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(await game.mode()).toBe("menu");
  expect(await game.text(".menu")).toMatch(/invented.*Play.*Move.*Jump/is);
  expect(await game.text(".toasts")).toBe("");
});

test("W walks north up the street", async () => {
  await game.play();
  await game.run(60);
  const [east, , south] = (await game.self()).position;
  await game.hold(["w"], 30);
  const { position, grounded } = await game.self();
  expect(position[0]).toBeCloseTo(east, 1);
  expect(south - position[2]).toBeGreaterThan(1);
  expect(grounded).toBe(true);
});

test("running into a wheelie bin knocks it over", async () => {
  const bin = await game.nearest(/^ncl:prop\/bin/);
  expect(uprightness(bin)).toBeGreaterThan(0.99);
  await game.lookAt(bin.position);
  await game.hold(["Shift", "w"], 60);
  await game.run(150);
  expect(uprightness(await game.thing(bin.id))).toBeLessThan(0.5);
});

test("the gravity gun lifts a prop and throws it", async () => {
  const gun = await game.nearest(/^gravity_gun:/);
  await game.walkUpTo(gun.position, 1.5);
  expect(await game.text(".prompt")).toContain("gravity gun");
  await game.hold(["e"], 2);
  expect((await game.self()).holding).toBe(gun.id);
  expect(await game.text(".help")).toContain("Throw");

  const prop = await game.nearest(/^ncl:prop\/bin/);
  const [x, y, z] = prop.position;
  await game.walkUpTo([x, y + 0.3, z], 4);
  await game.click("right");
  await game.lookAt([0, 8, -60]);
  await game.run(90);
  const lifted = await game.thing(prop.id);
  expect(lifted.position[1]).toBeGreaterThan(y + 0.3);
  await game.click("left");
  await game.run(45);
  expect(distance((await game.thing(prop.id)).position, lifted.position)).toBeGreaterThan(5);
  await game.hold(["q"], 2);
});

test("the hoverboard carries its rider off the ground, and lets them off", async () => {
  const board = await game.nearest(/^hoverboard:/);
  await game.walkUpTo(board.position, 1.5);
  expect(await game.text(".prompt")).toContain("Ride");
  await game.hold(["e"], 2);
  await game.hold(["w"], 120);
  const { seat, position } = await game.self();
  expect(seat.entity).toBe(board.id);
  expect(distance(position, board.position)).toBeGreaterThan(6);
  expect(position[1]).toBeGreaterThan(0.15);
  expect(distance((await game.thing(board.id)).position, position)).toBeLessThan(0.2);
  await game.hold(["e"], 2);
  expect((await game.self()).seat).toBeUndefined();
});

test("one of the townsfolk answers when spoken to, in a subtitle", async () => {
  const [x, y, z] = (await game.nearest(/^ncl:npc\//)).position;
  await game.walkUpTo([x, y + 1.3, z], 2);
  expect(await game.text(".prompt")).toContain("Have a word");
  await game.hold(["e"], 2);
  await game.run(15);
  // Each of the lines for a stranger, and no other, says that they are new, lost or from the south.
  expect(await game.text(".subtitles")).toMatch(/before|new|lost|south/);
});

test("all of that, replayed in Node, gives the hash that it gave in Chromium", async () => {
  await game.page.keyboard.press("m");
  await game.run(60);
  const script = await game.page.evaluate(() => tap.script);
  const inChromium = await game.call("hash");

  const { offering, zips } = game.stock;
  const mods = offering.packages
    .filter(({ isBundled }) => !isBundled)
    .map((one) => zipFiles(one.id, zips.get(packagePath(one))));
  await loadPhysics();
  const session = new Session(
    loadWorld({ world: offering.world, mods, bundle: installedBundle() }),
  );
  for (const { name, args } of script) session[name](...args);
  expect(script.length).toBeGreaterThan(5);
  expect(session.hash()).toEqual(inChromium);
});

test("a mod that loops for ever is named and suspended, and play goes on from the same spot", async () => {
  const { position } = await game.self();
  await game.dropFile("looper.zip", zipOf("looper", LOOPER));
  await game.shown(".mod-details").toMatch(/Perpetual motion.*Unsigned/);
  await game.applyMods();
  await game.shown(".toast").toMatch(/looper is suspended.*ran out of fuel/);
  expect(distance((await game.self()).position, position)).toBeLessThan(1);

  await game.page.keyboard.press("o");
  await game.shown(".monitor").toMatch(/looperSuspended.*3 faults/);
  expect((await game.text(".monitor")).match(/Suspended/g)).toHaveLength(1);
  await game.page.keyboard.down("s");
  await expect
    .poll(async () => distance((await game.self()).position, position))
    .toBeGreaterThan(3);
});
