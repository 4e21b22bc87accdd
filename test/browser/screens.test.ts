// The screens and devices, on a flat world. Each test goes on from where the last ended.
import { describe, expect, test } from "vitest";
import { openOffer } from "../../host/packages/mod/offer.ts";
import { packMod, signMod } from "../../host/packages/mod/pack.ts";
import { readMod } from "../../host/packages/mod/read-mod.ts";
import { generateKey } from "../../host/packages/signing/keys.ts";
import { zipFiles } from "../../host/packages/zip/read-zip.ts";
import { zipOf } from "../fixtures/client-library.ts";
import { flatWorld } from "./flat-world.ts";
import { DIAL, YARD, YARD_CRATE } from "./mods.ts";
import type { Playtest } from "./playtest.ts";
import { visit } from "./visit.ts";

const rival = (descriptors) => ({
  depends: ["yard"],
  manifest: { touches: [YARD_CRATE], descriptors },
});
const SPARES = { dial: DIAL, ghosts: rival({ fear: 2 }), thieves: rival({ crime: 1 }) };

let game: Playtest;
visit(flatWorld({ yard: YARD }, SPARES), {}, (opened) => {
  game = opened;
});

const labelled = (label: string) => game.page.getByLabel(label, { exact: true });
const applyButton = () => game.page.getByRole("button", { name: "Apply", exact: true });

describe("the mods screen", () => {
  test("gives the rating and the conflicts of mods before they load", async () => {
    await game.page.keyboard.press("m");
    await game
      .shown(".review")
      .toMatch(/2 mods ready.*Ratingmoderate violencemild languageThe.*None/);
    await labelled("Load ghosts").check();
    await labelled("Load thieves").check();
    await game.shown(".review").toMatch(/4 mods ready.*moderate fear.*mild crime/);
    await game
      .shown(".review")
      .toContain(`${YARD_CRATE} is changed by ghosts and thieves; thieves wins`);
    const { mods } = await game.call("usage");
    expect(mods.map(({ id }) => id)).toEqual(["core", "yard"]);
  });

  test("undoes edits, and refuses a zip that is damaged", async () => {
    await game.page.getByRole("button", { name: "Undo changes" }).click();
    await game.shown(".review").toMatch(/2 mods ready/);
    await game.dropFile("cut.zip", zipOf("cut", {}).subarray(0, 40));
    await game.shown(".refused-zips").toContain("cut.zip was not added");
    expect(await game.text(".mod-list")).not.toContain("cut");
  });

  test("says who signed a dropped zip, and loads it only once its permission is given", async () => {
    const key = generateKey();
    const source = zipFiles("mains.zip", zipOf("mains", { provides: ["powered"] }));
    await game.dropFile("mains.zip", packMod(signMod(readMod(openOffer(source)).mod, key)).zip);
    await game.shown(".mod-details").toContain(`signed by ${key.publicKey}`);
    expect(await game.text(".mod-list")).toMatch(/Signedmains.*Unsignedyard.*Officialcore/);
    await game.shown(".review").toMatch(/cannot be loaded.*powered/);
    expect(await applyButton().isDisabled()).toBe(true);
    await game.page.getByLabel(/^Allow:/).check();
    await game.shown(".review").toMatch(/3 mods ready/);
  });

  test("refuses a setting that is out of bounds", async () => {
    await labelled("Load dial").check();
    await labelled("Loudness").fill("11");
    await game.shown(".review").toMatch(/cannot be loaded.*loudness.*9/);
  });

  test("starts a mod that is switched on, with the setting that was chosen", async () => {
    await labelled("Loudness").fill("7");
    await game.shown(".review").toMatch(/4 mods ready/);
    await game.applyMods();
    await game.shown(".mod-panel").toBe("ModdialDialTurned up");
  });
});

test("the monitor gives each mod's fuel, time and memory, and follows the world", async () => {
  await game.page.keyboard.press("o");
  await game.shown(".monitor tbody").toMatch(/^dial[1-9][\d.]*K \/ 5M\d+\.\d\d ms0\.1 MB$/);
  await game.shown(".monitor .totals").toMatch(/[1-9]\d*ticks\/s/);
});

test("the console lists an entity's wires, fires its input and traces what follows", async () => {
  const crate = await game.nearest(/^yard:class\/crate/);
  const type = async (command: string) => {
    await labelled("Command").fill(command);
    await game.page.keyboard.press("Enter");
  };
  await game.page.keyboard.press("o");
  await game.page.keyboard.press("`");
  await type("list tally");
  await game.shown(".entities").toMatch(/1 entity.*OnHitMax → crate Kill/);
  await game.page.locator(".entities summary").click();
  await type("trace on");
  await type("fire tally Add 3");
  await game.shown(".console-log").toContain(`OnHitMax → ${YARD_CRATE} Kill`);
  await expect.poll(() => game.thing(crate.id)).toBeUndefined();
  await type("frie");
  await game.shown(".console-log").toContain('Did you mean "fire"?');
});

describe("a gamepad", () => {
  const BUTTONS = { a: 0, start: 9, down: 13 };
  const setPad = async (axes: number[], pressed?: number) => {
    await game.page.evaluate(
      (state) => {
        const buttons = Array.from({ length: 17 }, (_, n) => ({
          pressed: n === state.pressed,
          value: Number(n === state.pressed),
        }));
        navigator.getGamepads = () => [null, { mapping: "standard", axes: state.axes, buttons }];
      },
      { axes, pressed },
    );
    await game.drawn();
  };
  const press = async (button: keyof typeof BUTTONS) => {
    await setPad([0, 0, 0, 0], BUTTONS[button]);
    await setPad([0, 0, 0, 0]);
  };

  test("walks, turns and jumps, and the screen shows its buttons", async () => {
    await game.takeClock();
    await press("start");
    const start = await game.self();
    await setPad([1, 0, 0, 0]);
    await game.run(30);
    expect((await game.self()).position[0]).toBeGreaterThan(start.position[0] + 1);
    await setPad([0, 0, 1, 0], BUTTONS.a);
    await game.run(10);
    const { yawRad, position } = await game.self();
    expect(yawRad).toBeLessThan(start.yawRad);
    expect(position[1]).toBeGreaterThan(0.3);
    await setPad([0, 0, 0, 0]);
    expect(await game.page.locator(".help").innerText()).toMatch(/L-stick\s+Move\s+A\s+Jump/);
  });

  test("works the menu", async () => {
    await press("start");
    expect(await game.mode()).toBe("menu");
    await press("down");
    await press("a");
    expect(await game.mode()).toBe("mods");
    await press("start");
    expect(await game.mode()).toBe("menu");
  });
});

test("once the server has stopped, what is yet to be downloaded says so, and play goes on", async () => {
  await game.server.close();
  await game.openMenu("Wardrobe");
  await game.shown(".toasts").toContain("The wardrobe could not be downloaded");
  expect(await game.mode()).toBe("menu");

  await game.page.keyboard.press("b");
  await game.shown(".toasts").toContain("Edit mode could not be downloaded");
  expect(await game.mode()).toBe("playing");

  const { refusal } = await game.call("exportLayer", {}, {});
  expect(refusal[0].message).toContain("could not be downloaded");

  const tick = await game.tick();
  await game.run(6);
  expect(await game.tick()).toBe(tick + 6);
  const mishaps = await game.takeMishaps();
  expect(mishaps.filter((one) => !one.includes("ERR_CONNECTION_REFUSED"))).toEqual([]);
});
