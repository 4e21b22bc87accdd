import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "./chromium.ts";
import { Playtest } from "./playtest.ts";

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
    game = await Playtest.open(browser, world, options);
    await receive(game);
  });
  afterEach(async () => expect(await game.takeMishaps()).toEqual([]));
  afterAll(async () => {
    await game?.close();
    await browser?.close();
  });
}
