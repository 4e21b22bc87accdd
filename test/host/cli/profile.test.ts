import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ajv } from "ajv";
import { afterAll, expect, test } from "vitest";
import { Profiler } from "../../../host/runtime/profile/profiler.ts";
import { removeSourceMods, writeSourceMod } from "../../fixtures/source-mod.ts";
import { watModFiles, watWorld } from "../../fixtures/wat-world.ts";
import { project } from "./packages/command-line.ts";

afterAll(removeSourceMods);

const sum = (rows, key: string) => rows.reduce((total, row) => total + row[key], 0);
const named = (rows, name: string) => rows.find((row) => row.name === name);

const SOURCE = `import { world } from "modyard/sdk";
import { churn } from "./churn";
let total = 0;

function middle(): void {
  total += churn(world.tick());
}

export function main(): void {
  middle();
}
`;
const INLINED = `// Inlined into its caller.
@inline export function churn(seed: i32): i32 {
  for (let turn = 0; turn < 1000; turn++) seed = seed * 31 + turn;
  return seed;
}
`;

const PLAIN = {
  wat: `(func $twice (drop (call $time.tick)) (drop (call $time.tick)))`,
  systems: { often: { run: "(call $twice)" }, seldom: { every: 5, run: "(call $twice)" } },
};
const plainProject = () => project({ plain: Object.fromEntries(watModFiles("plain", PLAIN)) });

test("fuel goes to source functions, inlined or not, and adds up to the metered fuel", async () => {
  const files = { "assembly/churn.ts": INLINED };
  const folder = writeSourceMod("aa", { code: SOURCE, files, systems: { main: {} } });
  const { report } = project({});
  const { profile, ...profiled } = await report(`run ${folder} --ticks 1 --profile`);
  expect(profiled).toEqual(await report(`run ${folder} --ticks 1`));

  const [{ fuel, functions }] = profile.mods;
  expect(fuel).toBe(profiled.mods[1].fuelPeak);
  expect(sum(functions, "selfFuel")).toBe(fuel);
  expect(functions[0]).toMatchObject({ name: "churn", file: "assembly/churn.ts", line: 2 });
  expect(functions[0].selfFuel).toBeGreaterThan(0.98 * fuel);
  expect(named(functions, "time.tick")).toMatchObject({ isHost: true, selfFuel: 50 });
  const middle = named(functions, "middle");
  expect(middle).toMatchObject({ file: "assembly/index.ts", line: 5 });
  expect(middle.selfFuel).toBeLessThan(20);
  expect(middle.totalFuel).toBeGreaterThan(functions[0].selfFuel + 50);
});

test("a mod with no source map is profiled by its own names, in a table", async () => {
  const { out } = await plainProject().run("run plain --ticks 10 --profile");
  expect(out).toMatch(/^ {2}often +10 /m);
  expect(out).toMatch(/^ {2}seldom +2 /m);
  // Twelve calls in ten ticks, each of 3 fuel and two host calls of 50.
  expect(out).toMatch(/^ *120 +[\d.]+% +120 +[\d.]+% +time\.tick +host$/m);
  expect(out).toMatch(/^ *4 +[\d.]+% +124 +[\d.]+% +twice$/m);
});

test("the file follows speedscope's schema, and its frames nest and span all the fuel", async () => {
  const { report, json } = plainProject();
  const { profile } = await report("run plain --ticks 10 --profile out.json");
  const file = json("out.json");
  const schema = createRequire(import.meta.url).resolve(
    "speedscope/dist/release/file-format-schema.json",
  );
  const { definitions } = JSON.parse(readFileSync(schema, "utf8"));
  const check = new Ajv().compile({ definitions, $ref: "#/definitions/FileFormat.File" });
  expect(check(file), JSON.stringify(check.errors)).toBe(true);

  const [{ events, endValue }] = file.profiles;
  const open = [];
  const stacks = [];
  for (const { type, frame } of events) {
    if (type === "O") open.push(file.shared.frames[frame].name);
    else expect(open.pop()).toBe(file.shared.frames[frame].name);
    stacks.push(open.join(";"));
  }
  expect(stacks).toContainEqual(
    expect.stringMatching(/^plain;plain:system\/seldom;.*;twice;time.tick \(host\)$/),
  );
  expect(endValue).toBe(profile.mods[0].fuel);
});

test("a profile writes over an earlier profile, and nothing else", async () => {
  const { run, json } = plainProject();
  await run("run plain --ticks 1 --profile out.json");
  expect((await run("run plain --ticks 0 --profile out.json")).code).toBe(0);
  const refused = await run("run --profile plain/mod.json");
  expect(refused).toMatchObject({ code: 1, err: expect.stringContaining("not a profile") });
  expect(json("plain/mod.json").id).toBe("plain");
});

test("time goes to the system that took it, and faults and inputs are repeated exactly", () => {
  const profiler = new Profiler();
  let nowMs = 0;
  const mods = {
    aa: { systems: { first: { run: "" }, second: { run: `(call $log.write (text "slow"))` } } },
    bb: { systems: { spin: { run: "(loop (br 0))" } }, limits: { fuelPerTick: 1000 } },
  };
  const { world } = watWorld(mods, {
    ...profiler.listeners,
    clock: () => nowMs,
    onLog: () => {
      nowMs += 600;
    },
  });
  for (let tick = 0; tick < 10; tick++) profiler.step(world);
  const [aa, bb] = profiler.finish(world).profile.mods;
  // The backstop suspends the first after four slow ticks, and three faults suspend the second.
  expect(aa.systems).toMatchObject([
    { calls: 4, timeMs: 0 },
    { calls: 4, timeMs: 2400 },
  ]);
  expect(bb).toMatchObject({ fuel: 3000, systems: [{ calls: 3, peakFuel: 1000 }] });
  expect(sum(bb.functions, "selfFuel")).toBe(3000);
});
