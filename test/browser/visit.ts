import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "./chromium.ts";
import { Playtest } from "./playtest.ts";

/** A folder that is to get a picture of the page as each test ends. */
const { SCREENSHOTS } = process.env;
export const VIEWPORT = SCREENSHOTS ? { width: 1024, height: 576 } : undefined;

export async function afterPlaytest(game: Playtest, testName: string) {
  if (SCREENSHOTS) {
    const name = testName.slice(0, 40).replace(/\W+/g, "-");
    // The camera eases by frames, and those are scarce.
    for (let frame = 0; frame < 5; frame++) await game.drawn();
    await game.page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), caret: "initial" });
  }
  expect(await game.takeMishaps()).toEqual([]);
}

/**
 * Opens one game for all the tests of a file, and hands it to `receive` at the title screen. A test
 * fails if the page throws, breaks its security policy or asks anything of another server.
 */
export function visit(
  world: string,
  options: Parameters<typeof Playtest.open>[2],
  receive: (game: Playtest) => unknown,
  holdsClock = false,
) {
  let browser: Browser;
  let game: Playtest;
  beforeAll(async () => {
    browser = await launchChromium();
    game = await Playtest.open(browser, world, options, VIEWPORT, holdsClock);
    await receive(game);
  });
  afterEach(({ task }) => afterPlaytest(game, task.name));
  afterAll(async () => {
    await game?.close();
    await browser?.close();
  });
}

/** The same, but only the tests move the world, so it is at the same tick on every machine. */
export function visitByTicks(...[world, options, receive]: Parameters<typeof visit>) {
  visit(world, options, receive, true);
}
