import { expect, test } from "vitest";
import { watWorld } from "../../fixtures/wat-world.ts";

const COUNTER = "(global $calls (mut i32) (i32.const 0))";
const LOG_COUNT = `(global.set $calls (i32.add (global.get $calls) (i32.const 1)))
  (i32.store8 (i32.const 16) (i32.add (i32.const 48) (global.get $calls)))
  (call $log.write (i32.const 16) (i32.const 1))`;

test("a fault replaces the instance: globals and memory start again, and start-up code reruns", () => {
  const main = { run: `${LOG_COUNT} (drop (memory.grow (i32.const 1))) (at-tick 2 unreachable)` };
  const start = `(global.set $calls (i32.const 4)) (call $log.write (text "starting"))`;
  const { log, report } = watWorld({ aa: { wat: COUNTER, start, systems: { main } } }).step(5);
  expect(log.map(({ text }) => text)).toEqual(["starting", "5", "6", "7", "5", "6"]);
  expect(report("aa")).toMatchObject({ status: "running", memoryBytes: 3 * 65_536 });
});

test("the start function runs before the start-up hook", () => {
  const wat = `(func $first (call $log.write (text "function"))) (start $first)`;
  const { log } = watWorld({
    aa: { wat, start: `(call $log.write (text "hook"))`, systems: { main: {} } },
  });
  expect(log.map(({ text }) => text)).toEqual(["function", "hook"]);
});

test("a mod that faults is not told Started again", () => {
  const run = `(if (call $events.count (event "Started")) (then (call $log.write (text "set up"))))
    (at-tick 1 unreachable)`;
  const { log } = watWorld({ aa: { systems: { main: { eventsIn: ["Started"], run } } } }).step(4);
  expect(log).toEqual([{ tick: 0, mod: "aa", text: "set up" }]);
});

test("run-system gets a system's position by id, whatever order they run in", () => {
  const saying = (text: string, phase: string) => ({
    phase,
    run: `(call $log.write (text "${text}"))`,
  });
  const systems = { a: saying("a", "post"), b: saying("b", "input"), c: saying("c", "systems") };
  expect(
    watWorld({ aa: { systems } })
      .step()
      .log.map(({ text }) => text),
  ).toEqual(["b", "c", "a"]);
});

test("running out of fuel names the mod, system, tick, limit and functions", () => {
  const aa = {
    limits: { fuelPerTick: 200_000 },
    wat: "(func $settle (loop $forever (br $forever)))",
    systems: { lift: { run: "(at-tick 412 (call $settle))" } },
  };
  const [fault] = watWorld({ aa }).step(413).report("aa").faults;
  expect(fault.message.split("\n")).toEqual([
    'aa ran out of fuel in system "lift" at tick 412 (limit 200,000).',
    "  at settle",
    "  at system0",
    "  at run",
    "Its changes this tick were dropped. Raise wasm.fuelPerTick in mod.json, or do less each tick.",
  ]);
});

test("a fault in one place is one report, even when its message quotes a value that changes", () => {
  const run = "(drop (call $entities.exists (i32.add (i32.const 100) (call $time.tick))))";
  const { faults } = watWorld({ aa: { systems: { main: { run } } } })
    .step(5)
    .report("aa");
  expect(faults).toMatchObject([{ count: 3, message: expect.stringContaining("entity 100") }]);
});

test("a mod gets the lesser of its request and the ceiling, which a world may raise", () => {
  const wasm = { module: "mod.wasm", caps: [], fuelPerTick: 8_000_000, memMB: 1 };
  const aa = { manifest: { wasm }, systems: { main: { run: "(loop $forever (br $forever))" } } };
  const peakWith = (limits) => watWorld({ aa }, { world: { limits } }).step().report("aa").fuelPeak;
  expect(peakWith({})).toBe(5_000_000);
  expect(peakWith({ aa: { fuelPerTick: 6_000_000 } })).toBe(6_000_000);
  expect(peakWith({ aa: { fuelPerTick: 9_000_000 } })).toBe(8_000_000);
});

test("a mod that copes with a refused growth does not fault", () => {
  const main = { run: "(drop (memory.grow (i32.const 15))) (drop (memory.grow (i32.const 1)))" };
  const { report } = watWorld({ aa: { limits: { memMB: 1 }, systems: { main } } }).step(3);
  expect(report("aa")).toMatchObject({ faults: [], memoryBytes: 1024 * 1024 });
});

test("a mod is told when its entities idle for want of carrierFuel", () => {
  const run = watWorld({
    pp: { components: { engine: { fuelPerCarrier: 1000 } }, systems: { main: {} } },
    aa: {
      depends: ["pp"],
      limits: { carrierFuel: 1000 },
      classes: { car: { components: { "pp:engine": {} } } },
    },
  });
  for (let index = 0; index < 3; index++) run.place("aa:class/car");
  expect(run.step().report("aa").limited).toEqual([
    expect.stringContaining("2 of its entities are idle"),
  ]);
});
