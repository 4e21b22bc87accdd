// One mod, compiled once, whose setting chooses how it goes wrong.
import { afterAll, expect, test } from "vitest";
import { runFolder } from "../fixtures/compiled-world.ts";
import { removeSourceMods, writeSourceMod } from "../fixtures/source-mod.ts";

const CODE = `import { log, Vec3 } from "modyard/sdk";
import { Classes, Seen, Settings, Started, Things, Transform } from "./generated";
import { settle } from "./settle";

const hoard: StaticArray<u8>[] = [];
let counter = 0;
const early = Math.random();
assert(Settings.how !== "assert at top", "the top level is unhappy");
while (Settings.how === "loop at top") counter++;
if (Settings.how === "spawn at top") Classes.thing.spawn(Vec3.ZERO);

function descend(depth: i32): i32 {
  return depth < 0 ? 0 : 1 + (descend(depth + 1) ^ depth);
}

function shuffle(a: string, b: string, c: string, d: string): string {
  return shuffle(b, c, d, a) + a + b;
}

export function aim(things: Things, seen: Seen, started: Started): void {
  const how = Settings.how;
  if (how === "row too soon") things.positionY = 1;
  if (how === "read too early") counter = seen.heading.x as i32;
  while (started.next()) counter = 0;
  if (how === "event too late") log(started.sender);
  if (how === "bad row") Classes.thing.spawn(Vec3.ZERO);
  while (things.next()) things.positionX = NaN;
}

export function lift(): void {
  const how = Settings.how;
  if (how === "loop") settle();
  assert(how !== "assert", "the board is upside down");
  if (how === "throw") throw new Error("no ground");
  while (how === "hoard") hoard.push(new StaticArray<u8>(100000));
  if (how === "recurse") counter = descend(0);
  if (how === "recurse on objects") log(shuffle(how, how, how, how));
  if (how === "index") counter = hoard[counter + 3].length;
  if (how === "divide") counter = 7 / counter;
  if (how === "undeclared") Transform.of(Classes.thing.spawn(Vec3.ZERO)).position = Vec3.UP;
  while (how === "flood") log("again");
  if (how === "random") console.log(\`\${early} \${Math.random()} \${Mathf.random()}\`);
  if (how === "talk") {
    console.warn("careful");
    trace("pair", 2, 1.5, 2);
  }
}
`;

const SETTLE = `let turns = 0;
export function settle(): void {
  while (turns >= 0) turns = (turns + 1) & 0xff;
}
`;

const folder = writeSourceMod("board", {
  code: CODE,
  files: { "assembly/settle.ts": SETTLE },
  classes: { thing: {} },
  components: { sight: { fields: { heading: { type: "vec3" } } } },
  systems: {
    aim: {
      reads: ["board:sight"],
      writes: ["transform"],
      eventsIn: ["Started"],
      queries: { Things: { with: ["transform"] }, Seen: { with: ["board:sight"] } },
    },
    lift: { reads: ["transform"] },
  },
  manifest: { settings: { how: { type: "string", default: "" } } },
  wasm: { fuelPerTick: 2_000_000, memMB: 2 },
});
afterAll(removeSourceMods);

const run = (how: string, ticks = 1, seed = "0") =>
  runFolder(folder, ticks, { seed, settings: { board: { how } } });
const lineOf = (text: string) => CODE.split("\n").findIndex((line) => line.includes(text)) + 1;
const at = (name: string, text: string) => `  at ${name} (assembly/index.ts:${lineOf(text)})`;

test("an endless loop names the mod, the tick, each function and the fix", async () => {
  const { faults, report } = await run("loop", 10);
  const message = [
    'board ran out of fuel in system "lift" at tick 0 (limit 2,000,000).',
    "  at settle (assembly/settle.ts:3)",
    at("lift", "settle();"),
    "Its changes this tick were dropped. Raise wasm.fuelPerTick in mod.json, or do less each tick.",
  ].join("\n");
  expect(faults).toEqual([{ kind: "fuel", tick: 0, count: 3, message }]);
  expect(report).toMatchObject({ status: "suspended", fuelPeak: 2_000_000 });
});

test.each([
  ["assert", "abort", "the board is upside down", at("lift", "upside down")],
  ["throw", "abort", "no ground", at("lift", "no ground")],
  ["index", "abort", "Index out of range", at("lift", '"index"')],
  ["divide", "trap", "division by zero", at("lift", '"divide"')],
  ["hoard", "memory", "(limit 2 MB)", at("lift", '"hoard"')],
  ["recurse", "stack", "nested too deeply", at("descend", "depth < 0")],
  ["recurse on objects", "stack", "nested too deeply", at("shuffle", "return shuffle")],
  ["row too soon", "trap", "only after next() has given true", at("aim", "too soon")],
  ["read too early", "trap", "only after next() has given true", at("aim", "too early")],
  ["event too late", "abort", "only after next() has given true", at("aim", "too late")],
  ["undeclared", "denied", 'not in this system\'s "writes"', at("lift", '"undeclared"')],
  ["flood", "fuel", "(limit 2,000,000)", at("lift", '"flood"')],
  [
    "assert at top",
    "abort",
    "start-up code at tick 0: the top level is unhappy",
    at("top-level code", "unhappy"),
  ],
  [
    "loop at top",
    "fuel",
    "start-up code at tick 0 (limit 50,000,000)",
    at("top-level code", "loop at top"),
  ],
  [
    "spawn at top",
    "denied",
    'Use a system that hears "Started"',
    at("top-level code", "spawn at top"),
  ],
])("%s is a fault of the kind %s, at the author's line", async (how, kind, cause, frame) => {
  const { faults } = await run(how);
  expect(faults.map((fault) => fault.kind)).toEqual([kind]);
  const [headline, innermost] = faults[0].message.split("\n");
  expect(headline).toContain(cause);
  expect(innermost).toContain(frame);
});

test("a bad value set through a query names the query, and not the SDK's own functions", async () => {
  const { faults } = await run("bad row", 2);
  expect(faults[0].message.split("\n").slice(0, -1)).toEqual([
    expect.stringContaining("transform.position of entity 2 cannot be [NaN, 0, 0]"),
    "  at the end of the system, in the changes to Things",
  ]);
});

test("Math.random follows the world's seed, in systems and in top-level code", async () => {
  const draws = async (seed: string) =>
    (await run("random", 2, seed)).lines.flatMap((line) => line.split(" ").map(Number));
  const [first, again, other] = [await draws("a"), await draws("a"), await draws("b")];
  expect(first).toEqual(again);
  expect(first.every((draw) => draw >= 0 && draw < 1 && !other.includes(draw))).toBe(true);
  // The top-level draw is logged on both ticks.
  expect(new Set(first).size).toBe(5);
});

test("console and trace write to the log", async () => {
  expect((await run("talk")).lines).toEqual(["warning: careful", "pair 1.5, 2.0"]);
});
