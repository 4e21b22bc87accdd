import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { develop } from "../../fixtures/development.ts";
import { type WatMod, watModFiles } from "../../fixtures/wat-world.ts";
import { json, world } from "../packages/sample-mods.ts";
import { project } from "./packages/command-line.ts";

const say = (text: string) => `(call $log.write (text "${text}"))`;
const running = (run: string, rest: Partial<WatMod> = {}): WatMod => ({
  systems: { main: { run } },
  ...rest,
});
const filesOf = (mod: WatMod) => Object.fromEntries(watModFiles("aa", mod));

/** Its clock is stopped, at about tick 0. */
async function developing(mod: WatMod, options = {}, beside = {}) {
  const { root } = project({ aa: filesOf(mod), ...beside });
  const dev = await develop(join(root, "aa"), { headless: true, ...options });
  onTestFinished(dev.stop);
  dev.workshop.stage?.pacer?.setRunning(false);
  return Object.assign(dev, {
    root,
    world: () => dev.workshop.stage.world,
    report: () => dev.workshop.stage.world.mods().find(({ id }) => id === "aa"),
    step(ticks: number) {
      for (let tick = 0; tick < ticks; tick++) dev.workshop.stage.world.step();
      return dev.until(/^/);
    },
    save(next: WatMod) {
      for (const [path, content] of watModFiles("aa", next)) dev.write(path, content);
      return dev.outcome();
    },
  });
}

const COUNTS_TO_FIVE = running(
  `(global.set $calls (i32.add (global.get $calls) (i32.const 1)))
   (if (i32.eq (global.get $calls) (i32.const 5)) (then ${say("five")}))`,
  { wat: "(global $calls (mut i32) (i32.const 0))" },
);

test.each([
  ["traps in start-up code", running("", { start: "unreachable" }), /trapped in start-up code/],
  ["loops in start-up code", running("", { start: "(loop (br 0))" }), /out of fuel in start-up/],
  ["loops in its first tick", running("(loop (br 0))"), /ran out of fuel in system "main"/],
  ["is no module", running("", { module: new Uint8Array(9) }), /mod.wasm:1:1 error/],
  ["has a bad document", running("", { events: { ping: { colour: 1 } } }), /1 \| .*"colour"/],
  ["has a new document and traps", running("unreachable", { events: { ping: {} } }), /trapped/],
])("a build that %s leaves the old one running, memory and all", async (_, broken, reason) => {
  const dev = await developing(COUNTS_TO_FIVE);
  await dev.step(2 - dev.world().tick);
  const output = await dev.save(broken);
  expect(output).toMatch(reason);
  expect(output).toContain("Not reloaded.");
  expect(await dev.step(5)).toBe("[4] aa: five\n");
  expect(dev.report()).toMatchObject({ status: "running", faults: [] });
});

test.each([
  ["code", {}],
  ["files", { events: { ping: {} } }],
])(
  "a reload of %s lifts a suspension and clears faults, unless it faults too",
  async (what, more) => {
    const dev = await developing(running("(if (call $time.tick) (then unreachable))"));
    await dev.step(5);
    expect(dev.output).toMatch(/aa trapped in system "main".*aa is suspended from tick 3/s);
    await dev.save(running("unreachable", more));
    expect(dev.report()).toMatchObject({ status: "suspended", faults: [{ count: 3 }] });
    expect(await dev.save(running(say("mended"), more))).toContain(`mended\nReloaded aa's ${what}`);
    expect(dev.report()).toMatchObject({ status: "running", faults: [] });
  },
);

test("a mod that failed before it could hear Started hears it after the reload, once", async () => {
  const setUp = (start: string, word: string) => ({
    start,
    systems: {
      main: {
        eventsIn: ["Started"],
        run: `(if (call $events.count (event "Started")) (then ${say(word)}))`,
      },
    },
  });
  const dev = await developing(setUp("unreachable", "first"));
  await dev.step(5);
  await dev.save(setUp("", "second"));
  await dev.save(setUp("", "third"));
  await dev.step(5);
  expect(dev.output.match(/aa: (first|second|third)/g)).toEqual(["aa: second"]);
});

test("a new folder, a file in it and its removal are each seen", async () => {
  const dev = await developing(running(""));
  const event = (name: string) => json({ format: 1, kind: "event", id: `aa:event/${name}` });
  const events = () => dev.world().modSet.catalogue.ids.filter((id) => id.startsWith("aa:event"));
  dev.write("deep/er/one.json", event("one"));
  await dev.outcome();
  dev.writeByRename("deep/er/two.json", event("two"));
  await dev.outcome();
  expect(events()).toEqual(["aa:event/one", "aa:event/two"]);
  rmSync(join(dev.root, "aa/deep"), { recursive: true });
  await dev.outcome();
  expect(events()).toEqual([]);
});

test("a folder that is a link is watched, and undoing a bad save is acknowledged", async () => {
  const { root } = project({ aa: filesOf(running("")) });
  symlinkSync(join(root, "aa"), join(root, "link"), "junction");
  const dev = await develop(join(root, "link"));
  onTestFinished(dev.stop);
  dev.write("mod.wasm", filesOf(running("unreachable"))["mod.wasm"]);
  expect(await dev.outcome()).toContain("Not reloaded");
  dev.write("mod.wasm", filesOf(running(""))["mod.wasm"]);
  expect(await dev.outcome()).toContain("the same as what is running");
});

test("a module that another compiler writes under target/ is watched", async () => {
  const wasm = { module: "target/out/aa.wasm", caps: [], fuelPerTick: 100_000, memMB: 1 };
  const dev = await developing(running("", { manifest: { wasm } }));
  expect(dev.opening).toContain("Not started");
  dev.write(wasm.module, filesOf(running(say("one")))["mod.wasm"]);
  await dev.until(/aa: one/);
  dev.write(wasm.module, filesOf(running(say("two")))["mod.wasm"]);
  expect(await dev.outcome()).toContain("aa: two\nReloaded aa's code");
});

test("it joins a world in place of the release that the world's lock pins", async () => {
  const pinned = project({
    "world.json": json(world(["aa@1.0.0", "bb"])),
    mods: { aa: filesOf(running("")), bb: Object.fromEntries(watModFiles("bb", {})) },
  });
  expect((await pinned.run("lock world.json")).code).toBe(0);
  const newer = running(say("newer"), { manifest: { version: "2.0.0" } });
  const dev = await developing(newer, { world: join(pinned.root, "world.json") });
  expect(await dev.step(1)).toContain("aa: newer");
  expect(
    dev
      .world()
      .mods()
      .map(({ id }) => id),
  ).toEqual(["core", "aa", "bb"]);
});

test("the server takes reports from its own page alone, and shows them as text", async () => {
  const dev = await developing(running(""), { headless: false });
  const lines = JSON.stringify([{ kind: "log", tick: 1, mod: "aa", text: "\u001b[2J" }]);
  const post = (body: string, headers) =>
    fetch(`${dev.url}dev/lines`, { method: "POST", body, headers });
  const asJson = { "Content-Type": "application/json" };
  expect((await post(lines, { Origin: "http://example.test" })).status).toBe(403);
  expect((await post("[1]", asJson)).status).toBe(400);
  expect((await post("[", asJson)).status).toBe(400);
  const taken = await post(lines, asJson);
  expect(taken.headers.get("content-security-policy")).toContain("default-src 'none'");
  expect(await dev.until(/aa: /)).toBe("[1] aa: \\u001b[2J\n");

  // A fault's trace can be a mod's own words, so it must not be able to name any file.
  writeFileSync(join(dev.root, "secret.ts"), "hidden");
  const fault = { kind: "fault", tick: 1, mod: "aa", text: "no\n  at f (../secret.ts:1)" };
  await post(JSON.stringify([fault]), asJson);
  expect(await dev.until(/secret/)).not.toContain("hidden");
});

test("what no save could mend ends the command", async () => {
  const { run } = project({ aa: filesOf(running("")) });
  expect((await run("dev nowhere")).err).toContain("not a folder with a mod.json");
  expect((await run("dev aa --world tonw")).err).toContain(
    'no file, folder or bundled world "tonw"',
  );
  expect((await run("dev aa --world aa")).err).toContain("not a world");
  expect((await run("dev aa --headless --port 1")).code).toBe(2);
});
