import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { SAVE, unpackSave } from "../../../host/runtime/saves/save-file.ts";
import { packStored } from "../../../host/runtime/stored/container.ts";
import { RandomStream } from "../../../kernel/mod/random-stream.ts";
import { zipOf } from "../../fixtures/client-library.ts";
import { CRITIC, SHOP } from "../../fixtures/saved-harbour.ts";
import { project } from "./packages/command-line.ts";

const SAVER = join(import.meta.dirname, "save-for-ever.mjs");
const mods = { "shop.zip": zipOf("shop", SHOP), "critic.zip": zipOf("critic", CRITIC) };
const worldOf = (...listed: string[]) =>
  JSON.stringify({
    format: 1,
    kind: "world",
    base: "core:world/flat",
    mods: listed,
    components: { rules: { preset: "rules12" } },
  });
const harbour = () =>
  project({
    mods,
    "both.json": worldOf("shop", "critic"),
    "shop.json": worldOf("shop"),
    "bare.json": worldOf(),
  });

test("a run that is saved at tick 40 and loaded ends as an unbroken one, and the save before is kept", async () => {
  const { report, run } = harbour();
  const { tick, hash, mods: reports } = await report("run both.json --ticks 100 --seed s");
  await run("run both.json --ticks 40 --seed s --save a.mysave");
  const resumed = await report("run both.json --ticks 60 --load a.mysave --save a.mysave");
  expect(resumed).toMatchObject({ tick, hash, mods: reports, load: { isExact: true } });
  expect((await report("run both.json --ticks 0 --load a.mysave")).hash).toBe(hash);
  expect((await report("run both.json --ticks 0 --load a.mysave.previous")).tick).toBe(40);
  expect((await run("run both.json --ticks 0 --load a.mysave --seed t")).err).toContain(
    "--seed is ignored",
  );
});

test("a save made without a mod keeps its data until it is purged", async () => {
  const { report, run } = harbour();
  const { entities } = await report("run both.json --ticks 5 --save a.mysave");
  const { err } = await run("run shop.json --ticks 5 --load a.mysave --save a.mysave");
  expect(err).toContain(
    "critic: Version 1.0.0 is missing.\ncritic: Kept until it returns: 1 stored value, 1 entity",
  );
  expect((await report("run both.json --ticks 0 --load a.mysave")).entities).toBe(entities);
  await run("run shop.json --ticks 0 --load a.mysave --purge critic --save a.mysave");
  expect((await report("run both.json --ticks 0 --load a.mysave")).entities).toBe(entities - 1);
  expect(await run("run shop.json --purge critic")).toMatchObject({
    code: 2,
    err: expect.stringContaining("needs --load"),
  });
});

test("a save that is cut short, corrupt, newer or not a save is refused, and nothing changes", async () => {
  const { run, write, path, snapshot } = harbour();
  for (const ticks of [1, 2]) await run(`run bare.json --ticks ${ticks} --save a.mysave`);
  const good = readFileSync(path("a.mysave"));
  const newer = packStored(
    { ...SAVE, migrations: [...SAVE.migrations, (same) => same] },
    new Map(),
  );
  for (const [bytes, message] of [
    [good.subarray(0, -40), /cut short, at .* The save before it is whole, in a.mysave.previous\./],
    [good.with(-50, good.at(-50) ^ 1), /does not match its checksum/],
    [newer, /this save has format \d+, but this version of Modyard reads .* Update Modyard/],
    [worldOf(), /this is not a Modyard save/],
  ]) {
    write({ "a.mysave": bytes });
    const before = snapshot();
    const outcome = await run("run bare.json --load a.mysave --save a.mysave");
    expect(outcome).toMatchObject({ code: 1, out: "", err: expect.stringMatching(message) });
    expect(snapshot()).toEqual(before);
  }
});

test("saving overwrites only a save, and a damaged one does not become the previous", async () => {
  const { run, report, write, path, text, snapshot } = harbour();
  expect((await run("run bare.json --save bare.json")).err).toContain("It will not be overwritten");
  expect(text("bare.json")).toBe(worldOf());
  for (const ticks of [1, 2]) await run(`run bare.json --ticks ${ticks} --save a.mysave`);
  const abandoned = ".a.mysave.01234567-0123-0123-0123-0123456789ab";
  write({ "a.mysave": readFileSync(path("a.mysave")).subarray(0, 99), [abandoned]: "half" });
  utimesSync(path(abandoned), 0, 0);
  await run("run bare.json --ticks 3 --save a.mysave");
  expect((await report("run bare.json --ticks 0 --load a.mysave.previous")).tick).toBe(1);
  expect(snapshot().map(([name]) => name)).not.toContain(abandoned);
});

test.skipIf(process.platform === "win32")(
  "a write that runs out of room gives a clear error, and nothing changes",
  async () => {
    const { run, path, snapshot } = harbour();
    for (const ticks of [1, 2]) await run(`run bare.json --ticks ${ticks} --save a.mysave`);
    const before = snapshot();
    // The limit, in blocks of 512 bytes, has room for the copy of the old save but not for the new.
    const limited = [
      "-c",
      'ulimit -f 8; exec "$@"',
      "sh",
      process.execPath,
      SAVER,
      path("a.mysave"),
      "1",
    ];
    const { stderr, stdout } = spawnSync("sh", limited, { encoding: "utf8", timeout: 60_000 });
    expect([stdout, stderr]).toEqual([
      "",
      expect.stringContaining("world.mysave:1:1 error: cannot write this: file too large."),
    ]);
    expect(snapshot()).toEqual(before);
  },
);

test("killing the process at random moments never loses the last good save", async () => {
  const file = harbour().path("a.mysave");
  const numberIn = (name: string) =>
    Number(Buffer.from(unpackSave(readFileSync(name), name).get("number")));
  const random = RandomStream.named("kill");
  let saved = 0;
  for (let attempt = 0; attempt < 8; attempt++) {
    const child = spawn(process.execPath, [SAVER, file, String(saved + 1)], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    const closed = once(child, "close");
    let printed = "";
    child.stdout.on("data", (text) => {
      printed += text;
    });
    await Promise.race([once(child.stdout, "data"), closed]);
    await setTimeout(30 * random.nextFraction());
    child.kill("SIGKILL");
    await closed;

    const lastFinished = Number(printed.trim().split("\n").at(-1));
    expect(lastFinished).toBeGreaterThan(saved);
    saved = numberIn(file);
    expect([lastFinished, lastFinished + 1]).toContain(saved);
    if (saved > 1) expect([saved - 1, saved]).toContain(numberIn(`${file}.previous`));
  }
});
