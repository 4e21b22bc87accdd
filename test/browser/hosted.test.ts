// Two browsers in one hosted world. Ada owns it. Bea comes by a plain-HTTP name, as on a LAN.
// Each test goes on from the last.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { packagePathOf } from "../../host/net/invitation.ts";
import { packagesOf } from "../../host/server/hosted-packages.ts";
import { Room } from "../../host/server/room.ts";
import { type RoomServer, serveRoom } from "../../host/server/serve-room.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { siteOf } from "../fixtures/client-library.ts";
import { loadWatWorld, type WatMods } from "../fixtures/wat-world.ts";
import { launchChromium } from "./chromium.ts";
import { GuestPlaytest, Lockstep } from "./guest-playtest.ts";
import { distance } from "./playtest.ts";
import { afterPlaytest, VIEWPORT } from "./visit.ts";

const LAN_NAME = "games.test";
const BEA = "<img src=x>Bea";
const [RING_Z, GOAL_Z] = [-22, -50];

const van = JSON.parse(readFileSync(join(INSTALL_ROOT, "examples/courier/class/van.json"), "utf8"));
const goal = {
  class: "core:logic/trigger",
  at: { world: [0, 0, GOAL_Z] },
  kv: { size: [30, 6, 6] },
};
const outing = {
  depends: ["vehicles", "missions"],
  manifest: { title: "A day out", descriptors: { crime: 1 } },
  documents: [
    { ...van, id: "outing:vehicle/van" },
    siteOf("outing", { van: { class: "outing:vehicle/van", at: [0, 0, -5] } }),
    { kind: "strings", id: "outing:strings/trip", entries: { go: "Drive north" } },
    {
      kind: "mission",
      id: "outing:mission/trip",
      type: "generated",
      placement: "prefer_shared",
      players: [2, 2],
      start: { at: { world: [0, 0, RING_Z] }, radiusM: 10 },
      layer: [{ op: "place", iid: "outing:mission/trip#goal", name: "goal", ...goal }],
      objectives: [
        {
          id: "go",
          text: "outing:strings/trip/go",
          done: { on: { target: "goal", output: "OnPlayerEnter" } },
        },
      ],
      fail: { timeoutS: 60 },
      rewards: { money: 50 },
    },
  ],
};

function worldWith(more: WatMods = {}) {
  const vehicles = ["vehicle", "road_vehicle", "wreck", "OnWreckStage"];
  const grants = {
    vehicles: vehicles.map((name) => `provides:${name}`),
    missions: ["session.host"],
  };
  return loadWatWorld(
    { outing, ...more },
    { grants, components: { rules: { preset: "rules18" } } },
  );
}

let browser: Browser;
let server: RoomServer;
let room: Room;
let clock: Lockstep;
let ada: GuestPlaytest;
let bea: GuestPlaytest;

const memberCalled = (wanted: string) => room.members.find(({ name }) => name === wanted);
const onServer = (name: string) => room.world.state.players.inSlot(memberCalled(name).slot);

beforeAll(async () => {
  await loadPhysics();
  room = new Room({ loaded: worldWith(), maxPlayers: 2 });
  clock = new Lockstep(room);
  server = await serveRoom(room, { name: "Seaside", port: 0, url: new URL(`http://${LAN_NAME}`) });
  browser = await launchChromium([`--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1`]);
  ada = await GuestPlaytest.arrive(browser, clock, `http://127.0.0.1:${server.port}`, VIEWPORT);
  bea = await GuestPlaytest.arrive(browser, clock, `http://${LAN_NAME}:${server.port}`, VIEWPORT);
});

afterEach(async ({ task }) => {
  for (const [name, guest] of Object.entries({ ada, bea })) {
    if (guest.page.url() !== "about:blank") await afterPlaytest(guest, `${name} ${task.name}`);
  }
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
});

test("a wrong secret is explained, and nothing is downloaded", async () => {
  await bea.follow("invite", "0123abcd");
  expect(await bea.ending()).toContain("ask the owner for a new one");
  expect(bea.downloads).toEqual([]);
});

test("a package that was changed on its way is refused by name", async () => {
  const { recipe, zips } = packagesOf(room.loaded);
  const { hash } = recipe.packages.find(({ id }) => id === "vehicles");
  const files = unzipSync(zips.get(hash));
  const code = Object.keys(files).find((path) => path.endsWith(".wasm"));
  files[code][100] ^= 1;
  const body = Buffer.from(zipSync(files));
  await bea.page.context().route(`**${packagePathOf(hash)}`, (route) => route.fulfill({ body }));
  await bea.follow("invite", room.door.invite);
  expect(await bea.ending()).toMatch(/A package failed its checks.*does not match.*vehicles\//s);
  await bea.page.context().unrouteAll();
  bea.downloads.length = 0;
});

test("the invitation shows the world, its mods, their permissions and the rating", async () => {
  await bea.follow("invite", room.door.invite);
  expect(await bea.page.evaluate(() => [isSecureContext, crypto.subtle])).toEqual([
    false,
    undefined,
  ]);
  expect(await bea.text(".invitation h1")).toBe("Seaside");
  expect(await bea.text(".invitation .mod-row .badge")).toBe(
    "Unsigned\nOfficial\nOfficial\nOfficial",
  );
  expect(await bea.text(".invitation aside .chips")).toMatch(/crime/i);
  await bea.page.getByRole("button", { name: "Vehicles" }).click();
  expect(await bea.text(".invitation .permissions")).toContain('Decide how "vehicle" behaves');
  expect(await bea.button("Accept and join").isDisabled()).toBe(true);
  expect([bea.downloads.splice(0).length, room.members.length]).toEqual([4, 0]);
});

test("declining joins nothing, and a second look downloads nothing", async () => {
  await bea.button("Decline").click();
  expect(await bea.ending()).toContain("You have not joined");
  await bea.button("See the invitation").click();
  await bea.button("Decline").waitFor();
  expect([bea.downloads, room.members]).toEqual([[], []]);
});

test("both join, and each sees the other walk", async () => {
  await ada.follow("owner", room.door.owner);
  expect(ada.page.url()).not.toContain(room.door.owner);
  await ada.accept("Ada");
  await bea.button("Wardrobe").click();
  await bea.page.getByLabel("Hat", { exact: true }).selectOption("Hard hat");
  await bea.button("Done").click();
  await bea.accept(BEA);
  expect(await ada.text(".passings")).toBe(`${BEA} has joined`);
  await ada.play();
  await bea.play();

  const before = await bea.sees("Ada");
  await ada.hold(["w"], 24);
  await clock.run(48);
  const { position } = onServer("Ada");
  expect(distance(position, before.position)).toBeGreaterThan(1);
  expect(distance((await bea.sees("Ada")).position, position)).toBeLessThan(0.05);
  expect(distance((await ada.sees(BEA)).position, onServer(BEA).position)).toBeLessThan(0.05);
});

test("each has the other's name over their head, as text", async () => {
  for (const [guest, other] of [
    [ada, BEA],
    [bea, "Ada"],
  ]) {
    await guest.drawn();
    expect(await guest.page.locator(".name-tag").allTextContents()).toEqual([other]);
  }
  expect(await ada.page.locator(".name-tag *").count()).toBe(0);
  const isShown = (guest) => guest.page.locator(".name-tag").isVisible();
  // Ada has walked ahead.
  expect([await isShown(bea), await isShown(ada)]).toEqual([true, false]);
});

test("the hat chosen at the invitation is seen, and so is a change of it", async () => {
  const worn = () => ada.page.evaluate(() => tap.news.looks[1].look.outfit.items[0]);
  expect(await worn()).toEqual({ wear: "core:wear/hard-hat" });
  await bea.openMenu("Wardrobe");
  await bea.button("Hat colour 1").click();
  await bea.button("orange").click();
  await clock.run(12);
  await expect.poll(worn).toEqual({ wear: "core:wear/hard-hat", tints: [27] });
  await bea.button("Done").click();
  await bea.play();
});

test("they share a van, and the passenger rides along", async () => {
  const { id, position } = await ada.nearest(/van/);
  for (const guest of [ada, bea]) {
    await guest.walkUpTo([position[0], 1, position[2]], 3.2);
    await guest.hold(["e"], 6);
    await clock.run(30);
  }
  const seats = [await ada.self(), await bea.self()].map((one) => [
    one.seat?.entity,
    one.isDriving,
  ]);
  expect(seats).toEqual([
    [id, true],
    [id, false],
  ]);
  await ada.keepDown(["w"]);
  await clock.runUntil(() => onServer("Ada").position[2] < RING_Z + 8);
  await ada.keepDown(["Space"]);
  await clock.runUntil(async () => Math.hypot(...(await bea.self()).velocity) < 0.05);
  const [driven, ridden] = [await ada.thing(id), await bea.thing(id)];
  expect(distance(driven.position, ridden.position)).toBeLessThan(0.3);
  expect(distance((await bea.self()).position, ridden.position)).toBeLessThan(1.5);
});

test("a mission takes them both, and a lost connection mends itself in the middle of it", async () => {
  await clock.runUntil(async () => (await bea.text(".task")) === "Drive north");
  expect(await ada.text(".task")).toBe("Drive north");
  const { entity, seat } = await bea.self();
  const things = await bea.page.evaluate(() => tap.things.size);

  memberCalled(BEA).connection.link.close(1001, "");
  await bea.connected("lost");
  expect(await bea.text(".connection-trouble")).toContain("Reconnecting");
  await clock.run(18);
  await bea.admitted();
  expect(await bea.page.locator(".connection-trouble").isVisible()).toBe(false);
  expect(await bea.self()).toMatchObject({ entity, seat: { entity: seat.entity } });
  expect(await bea.page.evaluate(() => tap.things.size)).toBe(things);
  expect(await ada.text(".passings li:last-child")).toBe(`${BEA} is back`);
});

test("they finish it together, and each is paid", async () => {
  await ada.keepDown(["w"]);
  await clock.runUntil(() => onServer("Ada").position[2] < GOAL_Z);
  await ada.keepDown(["Space"]);
  await clock.run(30);
  for (const guest of [ada, bea])
    expect(await guest.text(".banner")).toMatch(/^Mission passed.*\+£50/s);
});

test("a reload comes back as the same player, with no question and no download", async () => {
  const { entity } = await bea.self();
  clock.guests.delete(bea);
  await bea.page.reload();
  await bea.admitted();
  expect([(await bea.self()).entity, bea.downloads, room.members.length]).toEqual([entity, [], 2]);
});

test("a guest's menu and console offer only what a guest may do", async () => {
  const items = await bea.page.locator(".menu-item.minor:visible").allTextContents();
  expect(items).toEqual(expect.arrayContaining(["Players", "Gamemodes", "Leave"]));
  expect(items.join()).not.toMatch(/Saves|weather|recording/);
  await bea.page.keyboard.press("o");
  await expect.poll(() => bea.text(".monitor tbody code")).toContain("vehicles");
  await bea.page.keyboard.press("o");
  await bea.page.keyboard.press("`");
  await bea.page.getByLabel("Command").fill("pause");
  await bea.page.keyboard.press("Enter");
  await bea.drawn();
  expect(await bea.text(".console-log")).toContain('You cannot use "pause"');
  await bea.page.keyboard.press("Escape");
  await bea.page.keyboard.press("m");
  expect(await bea.page.locator(".mods:visible .mod-row").count()).toBe(4);
  expect(await bea.page.locator(".mods:visible input").count()).toBe(0);
});

test("the players screen lists names as text, takes consent to PvP, and copies the invite link", async () => {
  await bea.page.keyboard.press("Escape");
  await bea.openMenu("Players");
  await bea.page.getByRole("switch", { name: "Agree to" }).click();
  await clock.run(72);
  expect([onServer("Ada").hasOptedIn, onServer(BEA).hasOptedIn]).toEqual([false, true]);
  expect(await bea.button("Kick").count()).toBe(0);

  await ada.openMenu("Players");
  expect(await ada.text(".player-row :is(b, .badge)")).toBe(`Ada\nYou\nOwner\n${BEA}\nPvP`);
  expect(await ada.text(".player-row .ping")).toMatch(/^\d+ ms\n\d+ ms$/);
  const link = `${ada.server.url}/join#invite=${room.door.invite}`;
  await expect.poll(() => ada.page.getByLabel("Invite link").inputValue()).toBe(link);
  await ada.button("Copy").click();
  await ada.page.context().grantPermissions(["clipboard-read"]);
  expect(await ada.page.evaluate(() => navigator.clipboard.readText())).toBe(link);
});

test("the owner kicks, and the guest is told", async () => {
  await ada.button("Kick").click();
  await ada.button("Really kick?").click();
  expect(await bea.ending()).toContain("The owner has removed you");
  await clock.run(6);
  expect(await ada.text(".player-row b")).toBe("Ada");
});

test("a changed mod set asks again, says what changed, and downloads only that", async () => {
  ada.downloads.length = 0;
  clock.guests.delete(ada);
  room.changeMods(worldWith({ spy: { systems: { look: "" }, caps: ["player.read"] } }));
  await ada.button("Accept and join").waitFor();
  expect(await ada.text(".changes")).toContain('"spy" 1.0.0 is new');
  expect(ada.downloads).toHaveLength(1);
});

test("a shutdown is explained", async () => {
  await ada.accept("Ada");
  room.close("Back after tea.");
  expect(await ada.ending()).toMatch(/The host has closed the world\s+Back after tea\./);
});
