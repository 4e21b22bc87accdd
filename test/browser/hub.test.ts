// A mod's life on a hub, through the hub's pages and the game. Each test goes on from the last.
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { examine } from "../../host/audit/examine.ts";
import { openDesk } from "../../host/cli/installing/open-desk.ts";
import { serveDesk } from "../../host/cli/playing/play-world.ts";
import { FLAT_WORLD } from "../../host/packages/world/flat-world.ts";
import { CAPABILITIES } from "../../kernel/formats/capabilities.ts";
import { watModFiles } from "../fixtures/wat-world.ts";
import { modZip, signedZip, startLocalHub } from "../host/hub/local-hub.ts";
import { manifestIn, passEverything } from "../host/hub/uploads.ts";
import { bundle } from "../host/packages/sample-mods.ts";
import { launchChromium } from "./chromium.ts";
import { flatWorld } from "./flat-world.ts";
import { DIAL, LOOPER, MARKUP } from "./mods.ts";
import { Playtest } from "./playtest.ts";
import { afterPlaytest, VIEWPORT } from "./visit.ts";

const PHONE = { width: 360, height: 740 };
const SHOUTING = { title: MARKUP, description: "W".repeat(600), authors: [MARKUP] };

let hub: Awaited<ReturnType<typeof startLocalHub>>;
let browser: Browser;
let site: Page;
let game: Playtest;
const siteErrors: string[] = [];
const world = flatWorld({});

const dial = (version: string) =>
  signedZip(
    watModFiles("dial", { ...DIAL, depends: ["mains"], manifest: { ...DIAL.manifest, version } }),
  );
const press = (name: string | RegExp) => game.page.getByRole("button", { name }).click();
const running = async () => (await game.call("usage")).mods.map(({ id }) => id);

async function serve(options = {}, port = 0) {
  return serveDesk(await openDesk(world, { cwd: dirname(world), ...options }), port);
}

async function reload() {
  await game.page.reload();
  await game.loaded();
}

/** With no --hub. The hub's log starts afresh. */
async function restart() {
  await game.server.close();
  hub.logged.length = 0;
  Object.assign(game, { server: await serve({}, Number(new URL(game.server.url).port)) });
  await reload();
}

/** Says whether the hub's page fits a phone, and pictures it if pictures are wanted. */
async function fitsPhone(name: string) {
  const { SCREENSHOTS } = process.env;
  for (const viewport of SCREENSHOTS ? [{ width: 1200, height: 750 }, PHONE] : []) {
    await site.setViewportSize(viewport);
    const path = join(SCREENSHOTS, `hub-${name}-${viewport.width}.png`);
    await site.screenshot({ path, fullPage: true, caret: "initial" });
  }
  return (await site.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.width;
}

beforeAll(async () => {
  vi.stubEnv("MODYARD_HOME", join(dirname(world), "home"));
  // The tests read only the reports of first versions with code, and `mains` would be audited in the town.
  const audit = (request) => {
    const { wasm, version } = manifestIn(request.zip);
    return wasm && version === "1.0.0" ? examine(request, bundle) : passEverything(request);
  };
  hub = await startLocalHub({ audit });
  await hub.release(modZip("mains", { title: "Mains", provides: ["powered"] }));
  await hub.release(modZip("heckler", SHOUTING));
  browser = await launchChromium();
  site = await browser.newPage({ viewport: PHONE, baseURL: hub.url });
  site.on("console", (message) => message.type() === "error" && siteErrors.push(message.text()));
});

afterEach(async ({ task }) => {
  expect(siteErrors.splice(0)).toEqual([]);
  if (game) await afterPlaytest(game, task.name);
});

afterAll(async () => {
  await game?.close();
  await browser?.close();
  await hub?.close();
  vi.unstubAllEnvs();
});

test("a moderator signs in, reads an upload's audit and approves it", async () => {
  await hub.upload(dial("1.0.0"));
  await hub.audited("dial");
  await site.goto("/moderation");
  await site.getByLabel("Token").fill(hub.token);
  await site.keyboard.press("Enter");
  await site.getByRole("link", { name: "Read its audit" }).waitFor();
  expect(await fitsPhone("queue")).toBe(true);
  await site.getByRole("link", { name: "Read its audit" }).click();
  await site.getByRole("button", { name: "Approve" }).click();
  expect(await site.getByRole("status").textContent()).toMatch(/dial 1.0.0 is now Approved/);
});

test("a mod that fails its audit shows why, with a recording for the moderator", async () => {
  await hub.upload(signedZip(watModFiles("looper", LOOPER)));
  await hub.audited("looper");
  await site.goto("/moderation/mods/looper/1.0.0");
  expect(await site.locator(".report").textContent()).toMatch(/Failed.*fault-fuel/s);
  expect(await site.getByRole("button", { name: "Approve" }).count()).toBe(0);
  expect(await fitsPhone("failed")).toBe(true);
  const download = site.waitForEvent("download");
  await site.getByRole("link", { name: "Download the recording" }).first().click();
  expect((await download).suggestedFilename()).toMatch(/\.myrec$/);
});

test("anyone finds it, and reads its permissions and its fuel, on a phone", async () => {
  await site.goto("/");
  expect(await site.locator(".tile h2").allTextContents()).toEqual(["Dial", MARKUP, "Mains"]);
  expect(await fitsPhone("browse")).toBe(true);
  await site.getByLabel("Search the mods").fill("turned");
  await site.keyboard.press("Enter");
  await site.waitForURL(/q=turned/);
  await site.locator(".tile").click();
  expect(await site.locator(".lead").textContent()).toContain(CAPABILITIES["ui.widgets"]);
  expect((await site.locator(".chart .bar").last().boundingBox()).height).toBeGreaterThan(0);
  expect(await fitsPhone("mod")).toBe(true);
  await site.goto("/mods/heckler");
  expect(await fitsPhone("markup")).toBe(true);
});

test("the game searches the hub, and shows a stranger's words as text", async () => {
  game = await Playtest.at(browser, await serve({ hub: hub.url }), undefined, VIEWPORT);
  await game.page.keyboard.press("m");
  await press(/^Hub$/);
  await game.shown(".hub-shelf").toContain(MARKUP);
  await game.page.getByLabel("Search the hub").pressSequentially("mo");
  await game.shown(".hub-details").toContain("The hub has no such mod");
  await game.page.getByLabel("Search the hub").fill("dial");
  await game.shown(".hub-details").toContain(CAPABILITIES["ui.widgets"]);
});

test("it lists the permissions of the mod and its dependency before installing", async () => {
  await press("Install…");
  await game
    .shown(".install-step")
    .toMatch(/dial 1.0.0.*\n.*mains 1.0.0.*Decide how "powered" behaves/);
  expect(await game.text(".mod-shelf")).not.toContain("Approveddial");
  await game.page
    .locator(".install-step")
    .getByLabel(/^Allow:/)
    .check();
});

test("accepting installs both", async () => {
  await press("Accept and install");
  await game.shown(".review").toMatch(/3 mods ready/);
  expect(await game.text(".mod-shelf")).toMatch(/Approveddial.*Approvedmains/);
});

test("the mod plays", async () => {
  await game.applyMods();
  await game.shown(".mod-panels").toContain("Turned down");
});

test("revoked, it is still there after a restart, which asks no hub and opens on the warning", async () => {
  await site.goto("/moderation/mods/dial/1.0.0");
  await site.getByLabel("Why revoke").fill(MARKUP);
  await site.keyboard.press("Enter");
  await site.getByRole("status").waitFor();
  await game.page.keyboard.press("m");
  const searched = game.page.waitForResponse(/search$/);
  await press(/^Hub$/);
  await game.shown(".mod-shelf").toContain("Revokeddial");
  await searched;
  await restart();
  expect([await game.mode(), await running()]).toEqual(["mods", ["core", "mains", "dial"]]);
  expect(hub.logged).toEqual([]);
  await game.shown(".revocation").toContain(MARKUP);
});

test("the owner keeps it, and is not asked again", async () => {
  await press("Keep it");
  await game.shown(".revocation").toContain("You chose to keep it");
  await reload();
  expect([await game.mode(), await running()]).toEqual(["menu", ["core", "mains", "dial"]]);
});

test("a mended version takes its place, and can be removed", async () => {
  await hub.release(dial("1.0.1"));
  await game.page.keyboard.press("m");
  await press(/^Hub$/);
  await press("Update…");
  await press("Accept and install");
  await game.shown(".mod-details").toContain("Approveddial 1.0.1");
  await press("Remove");
  await game.shown(".mod-shelf").not.toContain("Approveddial");
});

test("a hub that only a stranger's world names hears nothing until the player connects", async () => {
  vi.stubEnv("MODYARD_HOME", join(dirname(world), "another home"));
  writeFileSync(world, JSON.stringify({ ...FLAT_WORLD, hub: hub.url }));
  await restart();
  await game.page.keyboard.press("m");
  await press(/^Hub$/);
  await game.shown(".hub-details").toContain("Nothing has been sent");
  expect(hub.logged).toEqual([]);
  await press("Connect");
  await game.shown(".hub-shelf").toContain("Approveddial");
});
