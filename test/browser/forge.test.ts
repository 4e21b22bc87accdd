// The forge's whole story, once with a mouse and once by touch under the kids' setting: build, wire,
// try, undo, reload, export, and play the export in a fresh world. Each test goes on from the last.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { Builder, PATIENCE } from "./builder.ts";
import { launchChromium } from "./chromium.ts";
import { flatWorld } from "./flat-world.ts";
import { Playtest } from "./playtest.ts";
import { afterPlaytest } from "./visit.ts";

const VIEWPORT = { width: 1024, height: 640 };
const WORKSHOP = JSON.parse(
  readFileSync(join(INSTALL_ROOT, "content/worlds/workshop.json"), "utf8"),
);

/** The player walks north through the trigger to the bench. */
const GROUND = { bench: [0, 0, -8], trigger: [0, 0, -5], speaker: [-3, 0, -6], relay: [-4, 0, -9] };
const BENCH = [0, 0.4, -8];
const TRIGGER = [0, 0.5, -5];
const SPEAKER = [-3, 0.2, -6];
const RELAY = [-4, 0.2, -9];

const ON_USE =
  "When someone uses the bench, the speaker plays “Why aye, still here.” after 0.5 s, once.";
const ON_ENTER =
  "When someone walks into the trigger, the speaker plays “Why aye!” straight away, every time.";
const LABELS = ["OnPlayerEnter → PlayVoice", "OnUse → PlayVoice"];

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

describe.each([
  ["mouse", "workshop"],
  ["touch", flatWorld({}, {}, { ...WORKSHOP, forge: { kids: true } })],
] as const)("by %s", (hand, world) => {
  let game: Playtest;
  let builder: Builder;
  let exported: Uint8Array;

  async function openWorld() {
    game = await Playtest.open(browser, world, {}, VIEWPORT, true);
    builder = await Builder.using(hand, game);
  }

  async function hearsBothLines() {
    expect(await game.text(".subtitles")).toBe("");
    await builder.walk(6);
    expect(await game.text(".subtitles")).toBe("Why aye!");
    await builder.use();
    await game.run(20);
    expect(await game.text(".subtitles")).toBe("Why aye!");
    await game.run(20);
    expect(await game.text(".subtitles")).toBe("Why aye, still here.");
  }

  beforeAll(openWorld);
  afterEach(({ task }) => afterPlaytest(game, `${hand} ${task.name}`));
  afterAll(() => game?.close());

  test("a bench and a trigger are each wired to a speaker, and read as sentences", async () => {
    await builder.open();
    for (const title of ["bench", "trigger", "speaker"]) await builder.spawn(title, GROUND[title]);
    await builder.wire(BENCH, SPEAKER);
    await builder.changeWord("param", "Why aye, still here.");
    await builder.changeWord("delay", "after 0.5 s");
    await builder.changeWord("times", "once");
    expect(await builder.sentences()).toEqual([ON_USE]);
    await builder.wire(TRIGGER, SPEAKER);
    expect(await builder.sentences()).toEqual([ON_ENTER]);
    expect(await builder.labels()).toEqual(LABELS);
  });

  test("trying a wire shows its subtitle, and the speaker's last output", async () => {
    await builder.press(builder.button("Try"));
    await game.shown(".forge-message").toBe("Sent PlayVoice to the speaker.");
    await game.run(5);
    expect(await game.page.locator(".subtitles:visible").innerText()).toBe("Why aye!");
    await builder.inspect(SPEAKER);
    await game.shown(".last-output p").toBe("OnPlayed “Why aye!” just now");
    expect(await game.text(".incoming .sentence")).toBe(`${ON_USE}\n${ON_ENTER}`);
  });

  test("every control suits a finger, and kids have nowhere to type words", async () => {
    const boxes = () =>
      game.page
        .locator(":is(.inspector, .choice-sheet) input:is([type=text], [type=search])")
        .count();
    const counts = [await boxes()];
    expect(await builder.smallTargets()).toEqual([]);
    await builder.inspect(BENCH);
    await builder.press(game.page.getByLabel("Table"));
    await builder.press(builder.button("ncl:line/hello-again-2"));
    await game.page.locator(".choice-sheet").waitFor();
    counts.push(await boxes());
    expect(await builder.smallTargets()).toEqual([]);
    await builder.press(builder.button("Cancel", ".choice-sheet"));
    await builder.press(game.page.getByLabel("Table"));
    // A name, a voice and facts; and then a name, a target and the search for a line.
    expect(counts).toEqual(hand === "mouse" ? [3, 3] : [0, 0]);
  });

  if (hand === "mouse") {
    test("a loop and a wire to nothing turn red, and a name mends the wire", async () => {
      const red = () =>
        game.page.locator(".cable-label[data-kind=flawed]:visible").allTextContents();
      const enter = async (label: string, text: string) => {
        const box = game.page.getByLabel(label, { exact: true });
        await box.fill(text);
        await builder.edit(() => box.press("Enter"));
        await game.drawn();
      };
      await builder.spawn("relay", GROUND.relay);
      await builder.wire(RELAY, SPEAKER);
      await builder.changeWord("target", "the relay itself");
      await game.drawn();
      expect(await red()).toEqual(["OnTrigger → Trigger ↻ loop"]);

      await builder.press(game.page.getByLabel("Table"));
      await enter("Delay", "0.1");
      expect(await red()).toEqual([]);
      await enter("Target", "echo*");
      expect(await red()).toEqual(["OnTrigger → echo* · Trigger ?"]);
      await enter("Name", "echo 1");
      expect(await red()).toEqual([]);

      await builder.press(builder.button("Send"));
      await game.shown(".forge-message").toBe("Sent Trigger to “echo_1”.");
      await game.run(10);
      await game.shown(".last-output code").toBe("OnTrigger");
      await game.drawn();
      expect(await game.text(".cable-label[data-firing]")).toBe("OnTrigger → echo* · Trigger");
      await builder.press(game.page.getByLabel("Table"));
      for (let edits = 0; edits < 6; edits++)
        await builder.edit(() => builder.press(builder.button(/^Undo/)));
    });
  }

  test("undo takes a wire away, and redo brings it back", async () => {
    await builder.edit(() => builder.press(builder.button(/^Undo/)));
    expect(await builder.labels()).toEqual(["OnUse → PlayVoice"]);
    await builder.edit(() => builder.press(builder.button(/^Redo/)));
    expect(await builder.labels()).toEqual(LABELS);
  });

  test("the edits are there after a reload", async () => {
    const isSaved = async () => {
      const [{ tick }, { listings }] = await Promise.all([
        callWorker("hash"),
        callWorker("savesStatus"),
      ]);
      return listings.some((listing) => listing.tick === tick);
    };
    await expect.poll(() => game.page.evaluate(isSaved), PATIENCE).toBe(true);
    await game.page.reload();
    await game.loaded();
    await game.takeClock();
    await builder.open();
    await builder.inspect(BENCH);
    expect(await builder.sentences()).toEqual([ON_USE]);
    expect(await builder.labels()).toEqual(LABELS);
  });

  test("it is exported, and in play its cables are hidden and its lines are heard", async () => {
    await builder.press(builder.button("Export"));
    await game.shown(".export-summary").toContain("3 things, 2 wires");
    const download = game.page.waitForEvent("download");
    await builder.press(builder.button("Download the mod"));
    exported = readFileSync(await (await download).path());
    await builder.press(builder.button("Play"));
    expect(await builder.labels()).toEqual([]);
    await hearsBothLines();
  });

  test("the export plays both lines in a fresh world, where its wires are a mod's", async () => {
    await game.close();
    await openWorld();
    await game.dropFile("my_build.zip", exported);
    await game.shown(".review").toContain("my_build");
    await game.page.evaluate(() => {
      tap.holdsClock = true;
    });
    await builder.press(builder.button("Apply"));
    await game.loaded();
    await game.takeClock();
    await builder.open();
    await builder.inspect(BENCH);
    expect(await builder.sentences()).toEqual([ON_USE]);
    expect(await game.page.locator(".wires .word").count()).toBe(0);
    await game.drawn();
    expect(await game.page.locator(".cable-label[data-kind=mods]:visible").count()).toBe(2);
    await builder.press(builder.button("Play"));
    await hearsBothLines();
  });
});
