// What a stranger's mod can and cannot do to the page.
import { once } from "node:events";
import { createServer } from "node:http";
import { decode } from "fast-png";
import { afterAll, expect, test } from "vitest";
import { flatWorld } from "./flat-world.ts";
import { HECKLER, MARKUP, zipWithModelAt, zipWithTruncatedModel } from "./mods.ts";
import type { Playtest } from "./playtest.ts";
import { visit } from "./visit.ts";

/** Another origin, which would answer anyone. */
const elsewhere = { url: "", asked: [] };
const decoy = createServer((request, response) => {
  elsewhere.asked.push(request.url);
  response.writeHead(200, { "access-control-allow-origin": "*" }).end();
});
afterAll(() => decoy.close());

let game: Playtest;
visit(flatWorld({ heckler: HECKLER }), {}, async (opened) => {
  game = opened;
  await once(decoy.listen(0, "127.0.0.1"), "listening");
  elsewhere.url = `http://127.0.0.1:${decoy.address().port}/elsewhere`;
  await game.play();
});

test("widgets stay inside one frame, labelled with the mod's id, that leaves the view clear", async () => {
  await game.shown(".mod-panel header").toBe(`Modheckler${MARKUP}`);
  const { frame, overflow, outside } = await game.page.evaluate((markup) => {
    const panel = document.querySelector(".mod-panel");
    const holders = [...document.querySelectorAll(".quoted")].filter(
      (element) => element.textContent.includes(markup) && element.checkVisibility(),
    );
    return {
      frame: panel.getBoundingClientRect().toJSON(),
      overflow: getComputedStyle(panel.querySelector(".mod-panel-body")).overflow,
      outside: holders.filter((element) => !panel.contains(element)).length,
    };
  }, MARKUP);
  const { width, height } = game.page.viewportSize();
  expect(outside).toBe(0);
  expect(overflow).not.toContain("visible");
  expect(frame.width).toBeLessThan(width / 3);
  expect(frame.bottom).toBeLessThan(height);
});

test("a mod's words stay text in its panel, its fault, the monitor, the console and the mods screen", async () => {
  await game.shown(".mod-panel-body").toContain(MARKUP);
  await game.page.keyboard.press("o");
  await game.page.keyboard.press("Tab");
  await game.page.locator(".mod-panel button").click();
  await game.shown(".toast").toContain(MARKUP);
  await game.shown(".monitor").toContain(MARKUP);
  await game.page.keyboard.press("o");
  await game.page.keyboard.press("`");
  await game.shown(".console-log .log").toContain(MARKUP);
  await game.page.keyboard.press("Escape");
  await game.page.keyboard.press("m");
  await game.shown(".mod-details .description").toBe(MARKUP);
  expect(await game.page.locator("body :is(img, script)").count()).toBe(0);
  expect(await game.page.evaluate(() => window.planted)).toBeUndefined();
});

test("a zip whose model points at another server is refused, and that is not asked", async () => {
  await game.dropFile("far.zip", zipWithModelAt(elsewhere.url));
  await game.shown(".refused-zips").toMatch(/far\.zip was not added.*outside the mod/);
  expect(elsewhere.asked).toEqual([]);
});

test("a broken model gives a placeholder and a message", async () => {
  await game.page.getByLabel("Load heckler").uncheck();
  await game.dropFile("botched.zip", zipWithTruncatedModel());
  await game.shown(".review").toContain("core → botched");
  await game.applyMods();
  await game.page.keyboard.press("`");
  await game.shown(".console-log").toMatch(/botched:cut\.glb.*cut short/);
  await game.page.keyboard.press("Escape");
  await game.drawn();
  const { data, channels, width, height } = decode(await game.page.screenshot());
  const isMagenta = (x: number, y: number) => {
    const [red, green, blue] = data.subarray((y * width + x) * channels);
    return Math.min(red, blue) > 1.5 * green + 20;
  };
  // The slab reaches well below the horizon. Both rows are clear of the toast and the hints.
  for (const y of [0.4, 0.66].map((share) => Math.round(share * height))) {
    const magenta = Array.from({ length: width }, (_, x) => isMagenta(x, y)).filter(Boolean);
    expect(magenta.length / width).toBeGreaterThan(0.1);
  }
});

test("the policy stops an injected script, and any request to another server by the page or its worker", async () => {
  const request = (url: string) => fetch(url, { mode: "cors" }).then(Boolean, () => false);
  expect(await game.page.evaluate(request, game.server.url)).toBe(true);
  expect(await game.page.evaluate(request, elsewhere.url)).toBe(false);
  expect(await game.page.workers()[0].evaluate(request, elsewhere.url)).toBe(false);
  const violations = await game.page.evaluate(async (url) => {
    const script = Object.assign(document.createElement("script"), { text: "window.planted = 1" });
    document.head.append(script);
    new Image().src = url;
    while (tap.violations.length < 3) await new Promise((resolve) => setTimeout(resolve));
    return tap.violations.toSorted();
  }, elsewhere.url);
  expect(violations).toEqual([
    `connect-src ${elsewhere.url}`,
    `img-src ${elsewhere.url}`,
    "script-src-elem inline",
  ]);
  expect(await game.page.evaluate(() => window.planted)).toBeUndefined();
  expect(elsewhere.asked).toEqual([]);
  await game.takeMishaps();
});
