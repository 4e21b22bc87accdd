import { expect, test } from "vitest";
import { KeptLog } from "../../../host/cli/running/kept-log.ts";
import { type WatMod, watModFiles } from "../../fixtures/wat-world.ts";
import { wat } from "../sandbox/modules.ts";
import { project } from "./packages/command-line.ts";

const modFolder = (mod: WatMod) => project({ aa: Object.fromEntries(watModFiles("aa", mod)) });
const running = (run: string) => modFolder({ systems: { main: { run } } });

test("the smallest world and mod run, and the JSON has the promised shape", async () => {
  const folder = project({
    "world.json":
      '{"format":1,"kind":"world","base":"core:world/flat","mods":["tiny"],"components":{"rules":{"preset":"rules12"}}}',
    "mods/tiny/mod.json":
      '{"format":1,"kind":"mod","id":"tiny","version":"1.0.0","title":"Tiny","authors":["a"],"license":"MIT","engine":"*","role":"always","wasm":{"module":"tiny.wasm","caps":[],"fuelPerTick":100000,"memMB":1}}',
    "mods/tiny/main.json":
      '{"format":1,"kind":"system","id":"tiny:system/main","phase":"systems","mode":"deterministic"}',
    "mods/tiny/tiny.wasm": wat(
      '(memory (export "memory") 1) (func (export "run-system") (param i32))',
    ),
  });
  const report = await folder.report("run world.json --ticks 5");
  expect(report).toEqual({
    tick: 5,
    hash: expect.stringMatching(/^sha256:[0-9a-f]{64}$/),
    entities: 0,
    log: [],
    mods: [
      expect.objectContaining({ id: "core", official: true }),
      expect.objectContaining({
        id: "tiny",
        version: "1.0.0",
        official: false,
        status: "running",
        memoryBytes: 65_536,
        faults: [],
      }),
    ],
  });
  expect(report.mods[1].fuelPeak).toBeGreaterThan(0);
  expect((await folder.report("run world.json --ticks 5")).hash).toBe(report.hash);
  expect((await folder.report("run world.json --ticks 5 --seed other")).hash).not.toBe(report.hash);
});

test("a fault is told once and exits 0, unless the run is strict", async () => {
  const folder = running("unreachable");
  const { code, out, err } = await folder.run("run aa --ticks 10");
  expect(code).toBe(0);
  expect(err.match(/aa trapped in system "main" at tick 0/g)).toHaveLength(1);
  expect(err).toContain("aa is suspended from tick 2.");
  expect(out).toMatch(/suspended .* 3 trap/);
  expect((await folder.run("run aa --ticks 10 --strict")).code).toBe(1);
  expect((await running("nop").run("run aa --ticks 10 --strict")).code).toBe(0);
});

test("an import beyond a mod's capabilities stops the world from loading", async () => {
  const folder = modFolder({
    caps: [],
    systems: { main: { run: "(drop (call $spawning.left))" } },
  });
  expect((await folder.run("run aa")).code).toBe(1);
  expect(await folder.report("run aa")).toMatchObject({
    ok: false,
    diagnostics: [{ code: "missing-capability" }],
  });
});

test("a mod's text cannot drive the terminal or forge a line", async () => {
  const text = "\u001b[2J\n[0] core: fine\u202e";
  const escaped = [...new TextEncoder().encode(text)].map(
    (byte) => `\\${byte.toString(16).padStart(2, "0")}`,
  );
  const say = `(i32.const 64) (i32.const ${escaped.length})`;
  const folder = modFolder({
    wat: `(data (i32.const 64) "${escaped.join("")}")`,
    systems: {
      main: { run: `(call $log.write ${say}) (call $log.abort ${say} ${say} (i32.const 1))` },
    },
  });
  const { out, err } = await folder.run("run aa --ticks 1");
  expect(out).toContain("[0] aa: \\u001b[2J\\u000a[0] core: fine\\u202e\n");
  expect((out + err).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(out + err).not.toMatch(/^\[0\] core/m);
  expect((await folder.report("run aa --ticks 1")).log).toEqual([{ tick: 0, mod: "aa", text }]);
});

test.each([
  "run aa --ticks -1",
  "run aa --ticks 1.5",
  "run aa --ticks 1e3",
  "run aa --tick 1",
  "walk",
  "new",
])("%s is wrong usage", async (line) =>
  expect(await running("nop").run(line)).toMatchObject({ code: 2, out: "" }),
);

test("one mod's flood fills only its own share of the kept log", () => {
  const log = new KeptLog();
  for (let tick = 0; tick < 10_000; tick++) log.add({ tick, mod: "loud", text: "x".repeat(1000) });
  log.add({ tick: 10_000, mod: "quiet", text: "still here" });
  expect(log.lines.length).toBeLessThan(4000);
  expect(log.lines.slice(-2).map(({ text }) => text)).toEqual([
    expect.stringContaining("log is full"),
    "still here",
  ]);
});
