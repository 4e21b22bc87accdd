import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "./chromium.ts";
import { Playtest } from "./playtest.ts";

/** A folder that is to get a picture of the page as each test ends. */
const { SCREENSHOTS } = process.env;
const LARGE = { width: 1024, height: 576 };

/**
 * Opens one game for all the tests of a file, and hands it to `receive` at the title screen. A test
 * fails if the page throws, breaks its security policy or asks anything of another server.
 */
export function visit(
  world: string,
  options: Parameters<typeof Playtest.open>[2],
  receive: (game: Playtest) => unknown,
) {
  let browser: Browser;
  let game: Playtest;
  beforeAll(async () => {
    browser = await launchChromium();
    game = await Playtest.open(browser, world, options, SCREENSHOTS ? LARGE : undefined);
    await receive(game);
  });
  afterEach(async ({ task }) => {
    if (SCREENSHOTS) {
      const name = task.name.slice(0, 40).replace(/\W+/g, "-");
      const path = join(SCREENSHOTS, `${name}.png`);
      await game.drawn();
      await game.page.screenshot({ path, caret: "initial" });
    }
    expect(await game.takeMishaps()).toEqual([]);
  });
  afterAll(async () => {
    await game?.close();
    await browser?.close();
  });
}
