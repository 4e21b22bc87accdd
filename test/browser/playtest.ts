// The real server and the real client, played through the keyboard and the mouse.
import { setTimeout } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import { expect } from "vitest";
import { type Stock, type StockOptions, stockWorld } from "../../host/cli/playing/stock.ts";
import { serveStock } from "../../host/cli/playing/web-server.ts";
import { RAD_PER_PIXEL } from "../../host/client/input/keyboard-mouse.ts";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { tapWorker } from "./tap.ts";

type Point = readonly number[];

const PATIENCE_MS = 100_000;

export function distance(a: Point, b: Point) {
  return Math.hypot(...a.map((metres, axis) => metres - b[axis]));
}

export class Playtest {
  /** Uncaught errors, console errors, and requests that went anywhere but to the server. */
  readonly #mishaps: string[] = [];
  readonly #down = new Set<string>();

  protected constructor(
    readonly page: Page,
    readonly stock: Stock,
    readonly server: Awaited<ReturnType<typeof serveStock>>,
  ) {
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.#mishaps.push(String(error)));
    page.on("console", (message) => {
      if (message.type() === "error") this.#mishaps.push(message.text());
    });
    page.context().on("request", (request) => {
      if (!request.url().startsWith(server.url)) this.#mishaps.push(`Asked for ${request.url()}`);
    });
  }

  /** Returns at the title screen. */
  static async open(
    browser: Browser,
    world: string,
    options: Partial<StockOptions> = {},
    viewport = { width: 640, height: 360 },
    holdsClock = false,
  ) {
    const stock = await stockWorld(world, { cwd: INSTALL_ROOT, ...options });
    return Playtest.at(browser, await serveStock(stock, 0), stock, viewport, holdsClock);
  }

  /** For a server that is running already. With `holdsClock`, the world waits at tick 60. */
  static async at(
    browser: Browser,
    server,
    stock?: Stock,
    viewport = { width: 640, height: 360 },
    holdsClock = false,
  ) {
    const game = new Playtest(await browser.newPage({ viewport }), stock, server);
    await game.page.addInitScript(tapWorker, holdsClock);
    await game.page.goto(server.url);
    await game.loaded();
    if (holdsClock) await game.takeClock();
    return game;
  }

  async close() {
    await this.page.close();
    await this.server.close();
  }

  /** Waits for the loading screen to go, and throws what it says if the game has stopped. */
  async loaded() {
    const failure = this.page.locator(".loading pre");
    await failure.or(this.page.locator("body:not([data-mode=loading])[data-mode]")).waitFor();
    if (await failure.count()) throw new Error(await failure.innerText());
  }

  /** Those since the last call. */
  async takeMishaps() {
    const violations = await this.page.evaluate(() => tap.violations.splice(0));
    return [...this.#mishaps.splice(0), ...violations];
  }

  mode() {
    return this.page.evaluate(() => document.body.dataset.mode);
  }

  self() {
    return this.page.evaluate(() => tap.self);
  }

  tick() {
    return this.page.evaluate(() => tap.tick);
  }

  thing(id: number) {
    return this.page.evaluate((wanted) => tap.things.get(wanted), id);
  }

  nearest(classPattern: RegExp) {
    return this.page.evaluate((pattern) => {
      const away = ({ position }) =>
        Math.hypot(...position.map((m, axis) => m - tap.self.position[axis]));
      const things = [...tap.things.values()].filter(({ classId }) => pattern.test(classId));
      return things.sort((a, b) => away(a) - away(b))[0];
    }, classPattern);
  }

  /** Leaves the menu, and waits until the game has the mouse. */
  async play() {
    await this.page.locator(".menu-item").first().click();
    await this.#until(() => document.pointerLockElement !== null);
  }

  /** From play or from any screen. */
  async openMenu(item: string | RegExp) {
    await this.page.evaluate(() => {
      // Whether the game has the mouse yet depends on the machine's speed, and either way must do.
      if (document.pointerLockElement) document.exitPointerLock();
      else if (document.body.dataset.mode !== "menu") {
        dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", code: "Escape" }));
      }
    });
    await this.page.locator(".menu-item", { hasText: item }).first().click();
  }

  button(name: string | RegExp, within = "body") {
    return this.page.locator(within).getByRole("button", { name, exact: true });
  }

  /** Asks the game's worker directly. */
  call(name: string, ...args: unknown[]) {
    return this.page.evaluate((request) => callWorker(...request), [name, ...args]);
  }

  /** The text that is there, to assert on until it is as expected. */
  shown(selector: string) {
    return expect.poll(() => this.text(selector));
  }

  /** Stops the clock, so that `run` alone moves the world, by the same amount on any machine. */
  async takeClock() {
    await this.page.evaluate(async () => {
      await callWorker("setRunning", false);
      const { tick } = await callWorker("usage");
      tap.frameGapMs = Infinity;
      tap.script = [{ name: "step", args: [tick] }];
    });
  }

  async run(ticks: number) {
    await this.page.evaluate(async (count) => {
      await callWorker("step", count);
      const { tick } = await callWorker("usage");
      while (tap.tick < tick) await new Promise((resolve) => setTimeout(resolve));
    }, ticks);
  }

  /** Holds keys down for some ticks. */
  async hold(keys: string[], ticks: number) {
    for (const key of keys) await this.page.keyboard.down(key);
    await this.run(ticks);
    for (const key of keys) await this.page.keyboard.up(key);
    await this.run(1);
  }

  /** Holds just these keys down, until the next call. */
  async keepDown(keys: string[]) {
    for (const key of this.#down)
      if (!keys.includes(key) && this.#down.delete(key)) await this.page.keyboard.up(key);
    for (const key of keys)
      if (!this.#down.has(key) && this.#down.add(key)) await this.page.keyboard.down(key);
  }

  async click(button: "left" | "right", ticks = 2) {
    await this.page.mouse.down({ button });
    await this.run(ticks);
    await this.page.mouse.up({ button });
    await this.run(1);
  }

  /** Moves the mouse, which is sent with the next frame that is drawn. */
  async lookAt([x, y, z]: Point) {
    await this.drawn();
    await this.run(1);
    const { eye, yawRad, pitchRad } = await this.self();
    const [east, up, south] = [x - eye[0], y - eye[1], z - eye[2]];
    const movementX = (yawRad - Math.atan2(-east, -south)) / RAD_PER_PIXEL;
    const movementY = (pitchRad - Math.atan2(up, Math.hypot(east, south))) / RAD_PER_PIXEL;
    await this.page.evaluate((move) => dispatchEvent(new MouseEvent("mousemove", move)), {
      movementX,
      movementY,
    });
    await this.drawn();
    await this.run(1);
  }

  /** Stops within `shortM` of the place, seen from above. */
  async walkUpTo(place: Point, shortM: number) {
    await this.lookAt(place);
    const remaining = async () => {
      const { position } = await this.self();
      return Math.hypot(place[0] - position[0], place[2] - position[2]);
    };
    await this.page.keyboard.down("w");
    for (let strides = 0; (await remaining()) > shortM; strides++) {
      if (strides === 100) throw new Error(`Stuck ${await remaining()} m from ${place}.`);
      await this.run(Math.max(3, Math.floor(10 * ((await remaining()) - shortM))));
    }
    await this.page.keyboard.up("w");
    await this.run(15);
    await this.lookAt(place);
  }

  /** As if from the desktop. */
  async dropFile(name: string, bytes: Uint8Array) {
    await this.page.evaluate(
      ([fileName, content]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(content)], fileName));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [name, [...bytes]],
    );
  }

  async applyMods() {
    await this.button("Apply").click();
    await this.loaded();
  }

  text(selector: string) {
    return this.page
      .locator(selector)
      .allTextContents()
      .then((texts) => texts.join("\n"));
  }

  /** Has the page poll its devices and draw a frame. */
  drawn() {
    return this.page.evaluate(() => drawFrame());
  }

  /** Playwright's own wait needs `eval`, which the page forbids. */
  async #until(condition: () => boolean) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (!(await this.page.evaluate(condition))) await setTimeout(20, undefined, { signal });
  }
}
