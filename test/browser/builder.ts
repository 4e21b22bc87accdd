// Works edit mode as a player does, with a real mouse or with real touches.
import type { Locator } from "playwright-core";
import { expect } from "vitest";
import { Fingers } from "./fingers.ts";
import { distance, type Playtest } from "./playtest.ts";

export const PATIENCE = { timeout: 60_000, interval: 20 };

const FIELD_OF_VIEW_RAD = (62 * Math.PI) / 180;

/** Where a place is on the screen, from eyes that look north and level. */
export function pixelFrom(eye: number[], [x, y, z]: number[], { width, height }) {
  const perMetre = height / 2 / Math.tan(FIELD_OF_VIEW_RAD / 2) / (eye[2] - z);
  return { x: width / 2 + (x - eye[0]) * perMetre, y: height / 2 - (y - eye[1]) * perMetre };
}

export class Builder {
  #eye: number[];

  private constructor(
    readonly game: Playtest,
    readonly fingers?: Fingers,
  ) {}

  static async using(hand: "mouse" | "touch", game: Playtest) {
    return new Builder(game, hand === "touch" ? await Fingers.on(game.page) : undefined);
  }

  button(name: string | RegExp, within = "body") {
    return this.game.button(name, within);
  }

  async press(target: Locator) {
    if (!this.fingers) return target.click();
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    await this.fingers.tap({ x: x + width / 2, y: y + height / 2 });
  }

  async pointAt(place: number[]) {
    const { page } = this.game;
    const pixel = pixelFrom(this.#eye, place, page.viewportSize());
    await (this.fingers ? this.fingers.tap(pixel) : page.mouse.click(pixel.x, pixel.y));
  }

  /** From the menu, or from play. */
  async open() {
    // The page began with no touch screen, and its first touch makes the menu's items taller.
    await this.fingers?.tap({ x: 700, y: 20 });
    await this.game.drawn();
    this.#eye = (await this.game.self()).eye;
    if (!this.fingers && (await this.game.mode()) === "playing")
      await this.game.page.keyboard.press("b");
    else
      await this.press(
        this.game.page.locator(":is(.menu-item, .touch-commands button):visible", {
          hasText: "Build",
        }),
      );
    await this.game.page.locator(".tool-dock button[aria-pressed=true]").waitFor();
  }

  /** Plays on, straight ahead. */
  async walk(metres: number) {
    const { game, fingers } = this;
    const { position: from } = await game.self();
    const gone = async () => distance(from, (await game.self()).position);
    if (fingers) {
      await fingers.down({ x: 150, y: 400 });
      await fingers.move({ x: 150, y: 344 });
      await game.drawn();
    } else await game.keepDown(["w"]);
    for (let strides = 0; strides < 50 && (await gone()) < metres; strides++) await game.run(6);
    await (fingers ? fingers.up() : game.keepDown([]));
    await game.drawn();
    await game.run(6);
  }

  async use() {
    if (!this.fingers) return this.game.hold(["e"], 2);
    await this.press(this.button("Use", ".touch-actions").or(this.button("Sit", ".touch-actions")));
    await this.game.run(3);
  }

  take(tool: string) {
    return this.press(this.button(tool, ".tool-dock"));
  }

  /** Does something that edits, and waits for the forge to say that it is done. */
  async edit(action: () => Promise<unknown>) {
    const { page } = this.game;
    await page.evaluate(() => document.querySelector(".forge-message").replaceChildren());
    await action();
    await expect.poll(() => this.game.text(".forge-message"), PATIENCE).not.toBe("");
    const said = await this.game.text(".forge-message");
    expect(said).toMatch(/^(Done|Undone|Redone)/);
    return said;
  }

  async spawn(title: string, place: number[]) {
    await this.take("Spawn");
    const row = this.button(title, ".catalogue-list");
    const tabs = await this.game.page.locator(".catalogue-tabs button").all();
    for (const tab of tabs) if ((await row.count()) === 0) await this.press(tab);
    await this.press(row);
    await this.edit(() => this.pointAt(place));
  }

  /** Picks from the sheet that is open. */
  async pick(label: string | RegExp) {
    const sheet = this.game.page.locator(".choice-sheet");
    await this.press(sheet.locator("li button", { hasText: label }).first());
    await sheet.waitFor({ state: "detached" });
  }

  /** A finger is asked which output, and takes the first, as a mouse does unasked. */
  async wire(source: number[], target: number[]) {
    await this.take("Wire");
    await this.pointAt(source);
    if (this.fingers) await this.pick(/./);
    return this.edit(() => this.pointAt(target));
  }

  async inspect(place: number[]) {
    await this.take("Inspect");
    await this.pointAt(place);
  }

  /** Of the inspected thing's last wire. */
  async changeWord(slot: string, label: string) {
    await this.press(this.game.page.locator(`.wires [data-slot=${slot}]`).last());
    return this.edit(() => this.pick(label));
  }

  sentences() {
    return this.game.page.locator(".wires .sentence").allTextContents();
  }

  /** After a frame has been drawn. */
  async labels() {
    await this.game.drawn();
    return (await this.game.page.locator(".cable-label:visible").allTextContents()).sort();
  }

  /** The labels of the controls in the inspector and its sheet that are too small for a finger. */
  smallTargets() {
    return this.game.page.evaluate(() => {
      const controls = document.querySelectorAll(
        ":is(.inspector, .choice-sheet, .wire-options) :is(button, input, select)",
      );
      const isSmall = (control) => {
        const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
        return width > 0 && Math.min(width, height) < 44;
      };
      return [...controls]
        .filter(isSmall)
        .map((control) => control.ariaLabel ?? control.textContent);
    });
  }
}
