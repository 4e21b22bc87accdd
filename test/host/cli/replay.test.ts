import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withData, withStreams, YARD } from "../../fixtures/recorded-yard.ts";
import { watModFiles } from "../../fixtures/wat-world.ts";
import { project, worldProject } from "./packages/command-line.ts";

const SOURCES = Object.fromEntries(
  Object.entries(YARD).map(([id, mod]) => [id, Object.fromEntries(watModFiles(id, mod))]),
);
const author = () => worldProject(Object.keys(YARD), SOURCES);

let made: Promise<{ printed: string; file: Uint8Array }> | undefined;

/** 700 ticks, recorded once for all the tests. */
function recorded() {
  made ??= (async () => {
    const folder = author();
    const { out } = await folder.run("run world.json --ticks 700 --seed s --record a.myrec --json");
    return { printed: out, file: new Uint8Array(readFileSync(folder.path("a.myrec"))) };
  })();
  return made;
}

const stranger = async (edit = (file) => file) =>
  project({ "a.myrec": edit((await recorded()).file) });

test("in a folder without the mods, a replay prints what the run printed", async () => {
  const { printed } = await recorded();
  expect(JSON.parse(printed).log.map(({ tick }) => tick)).toEqual([0, 249, 499]);
  const folder = await stranger();
  const { code, out, err } = await folder.run("replay a.myrec --json");
  expect([code, out]).toEqual([0, printed]);
  expect(err).toContain('shaky trapped in system "main" at tick 650');
  expect(err).toContain("Verified the keyframe at tick 0 and the 700 ticks after it.");
  expect((await folder.run("replay a.myrec --strict")).code).toBe(1);
});

test("a seek prints what a run of that length prints, from the keyframe before", async () => {
  const run = await author().run("run world.json --ticks 660 --seed s");
  const folder = await stranger();
  const { code, out, err } = await folder.run("replay a.myrec --to 660");
  expect([code, out]).toEqual([0, run.out]);
  expect(err).toContain("the keyframe at tick 600 and the 60 ticks after it");

  const past = await folder.run("replay a.myrec --to 701");
  expect([past.code, past.out]).toEqual([1, ""]);
  expect(past.err).toContain("runs from tick 0 to tick 700");
  expect((await folder.run("replay a.myrec --to soon")).code).toBe(2);
});

test("a run that loads a save is recorded from there", async () => {
  const folder = author();
  await folder.run("run world.json --ticks 240 --save a.save");
  const run = await folder.report("run world.json --ticks 20 --load a.save --record b.myrec");
  expect(run).toMatchObject({ tick: 260, load: { isExact: true }, log: [{ tick: 249 }] });
  expect(await folder.report("replay b.myrec")).toEqual(run);
});

test("Ctrl+C ends a run early, and its save and its recording are still written", async () => {
  const folder = author();
  const pressAtOnce = (listener) => {
    setImmediate(listener);
    return () => {};
  };
  const line = "run world.json --ticks 4000000000 --save a.save --record b.myrec --json";
  const { code, out, err } = await folder.run(line, undefined, pressAtOnce);
  const { tick, hash } = JSON.parse(out);
  expect([code, tick]).toEqual([130, 60]);
  expect(err).toContain("Stopped at tick 60.");
  expect(await folder.report("replay b.myrec")).toMatchObject({ tick, hash });
  expect(await folder.report("run world.json --ticks 0 --load a.save")).toMatchObject({
    tick,
    hash,
  });
});

test("a recording replaces only a recording, and that is settled before the run", async () => {
  const folder = author();
  await folder.run("run world.json --ticks 1 --save a.save");
  const contents = () => ["a.save", "world.json"].map((name) => readFileSync(folder.path(name)));
  const before = contents();
  for (const [options, message] of [
    ["--load a.save --record a.save", "will not be overwritten"],
    ["--record world.json", "will not be overwritten"],
    ["--record new --save ./new", "--save and --record both name this file"],
    ["--record new --profile new", "--record and --profile both name this file"],
  ]) {
    const { code, out, err } = await folder.run(`run world.json --ticks 1 ${options}`);
    expect([code, out]).toEqual([1, ""]);
    expect(err).toContain(message);
  }
  expect(contents()).toEqual(before);
  writeFileSync(folder.path("old.myrec"), (await recorded()).file);
  await folder.run("run world.json --ticks 2 --record old.myrec");
  expect((await folder.report("replay old.myrec")).tick).toBe(2);
});

const intruding = (file) =>
  withStreams(file, 1, ({ inputs }) =>
    inputs.push([42, { kind: "suspend-slow-mod", mod: "yard" }]),
  );

test("a divergence exits 1, and names the tick, the entity, the component and the mod", async () => {
  const folder = await stranger(intruding);
  const { code, out, err } = await folder.run("replay a.myrec --to 50 --json");
  expect(code).toBe(1);
  expect(err).toContain("The replay differs from the recording from tick 42.");
  const { ok, diagnostics, divergence, tick } = JSON.parse(out);
  expect([ok, diagnostics[0].code, tick]).toEqual([false, "diverged", 0]);
  expect(divergence).toMatchObject({ tick: 42, keyframeTick: 600, writers: ["yard"] });
  expect(divergence.differences[0]).toMatchObject({ entity: 2, component: "yard:count" });
  expect((await folder.run("replay a.myrec --to 42")).code).toBe(0);
});

test("another engine's recording says so, and still opens at its keyframes", async () => {
  const aged = (file) => withData(file, "head", (head) => Object.assign(head, { engine: "0.0.1" }));
  const exact = await (await stranger(aged)).run("replay a.myrec --to 610");
  expect(exact.code).toBe(0);
  expect(exact.err).toContain("tick 0 and the 610 ticks after it, although it was made by Modyard");

  const folder = await stranger((file) => intruding(aged(file)));
  const { code, out, err } = await folder.run("replay a.myrec --json");
  expect(code).toBe(1);
  expect(err).toMatch(/cannot reproduce .* made by Modyard 0\.0\.1.* keyframes \(0, 600, 700\)/);
  expect(JSON.parse(out).hash).toBe(JSON.parse((await recorded()).printed).hash);
});

test.each([
  ["cut short", (file) => file.subarray(0, file.length - 50)],
  ["does not match its checksum", (file) => file.with(file.length - 99, file.at(-99) ^ 1)],
  ["not a Modyard recording", () => "{}"],
])("a file that is %s is refused", async (message, edit) => {
  const { code, out } = await (await stranger(edit)).run("replay a.myrec --json");
  expect(code).toBe(1);
  expect(JSON.parse(out).diagnostics[0].message).toContain(message);
});

test("a recording that cannot be written is an error", async () => {
  const { code, err } = await author().run("run flat --ticks 1 --record mods");
  expect(code).toBe(1);
  expect(err).toContain("mods:1:1 error: cannot write this");
});
