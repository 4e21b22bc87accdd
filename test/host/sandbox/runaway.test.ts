import { describe, expect, test } from "vitest";
import { instantiate, run } from "./modules.ts";
import { RUNAWAYS, STEP, STEPS } from "./runaways.ts";

const MIB = 1024 * 1024;
const STEP_FUEL = 4;
const BUDGET = 50_000;
const MAX_OVERSHOOT = 2_500;

describe("running out of fuel", () => {
  test.each(RUNAWAYS)(
    "stops %s close to the budget, at the same place each time",
    (_, functions) => {
      const [first, second] = [1, 2].map(() => {
        const instance = instantiate(`${STEPS} ${functions} (export "run" (func $run))`);
        return { ...run(instance, { fuel: BUDGET }), steps: instance.exports.steps.value };
      });
      expect(first).toMatchObject({ trap: { kind: "fuel" }, used: BUDGET });
      expect(first.steps * STEP_FUEL).toBeGreaterThan(BUDGET / 2);
      expect(first.steps * STEP_FUEL).toBeLessThan(BUDGET + MAX_OVERSHOOT);
      expect(second).toEqual(first);
    },
  );

  test("a loop stops on the same turn before and after the engine optimises it", () => {
    const instance = instantiate(`${STEPS} (func (export "run") (loop ${STEP} (br 0)))`);
    for (let round = 0; round < 30; round++) {
      instance.exports.steps.value = 0;
      run(instance, { fuel: 5_000_002 });
      expect(instance.exports.steps.value).toBe(1_000_001);
    }
  });

  test("a fill that the budget cannot cover writes nothing", () => {
    const instance = instantiate(`(memory 1024) (func (export "run")
      (memory.fill (i32.const 0) (i32.const 1) (i32.const ${64 * MIB})))`);
    expect(run(instance).trap.kind).toBe("fuel");
    expect(new Uint8Array(instance.memory.buffer)[0]).toBe(0);
  });

  test("a length with its top bit set is a large charge, not a refund", () => {
    const instance = instantiate(`(memory 1) (func (export "run")
      (memory.copy (i32.const 0) (i32.const 0) (i32.const -16)))`);
    expect(run(instance).trap.kind).toBe("fuel");
  });
});

describe("the start function", () => {
  test("waits for start(), which meters it", () => {
    const instance = instantiate(`${STEPS} (func $start ${STEP}) (start $start)`);
    expect(instance.exports.steps.value).toBe(0);
    instance.fuel = 100;
    instance.start();
    expect([instance.exports.steps.value, instance.fuel]).toEqual([1, 95]);
  });

  test("runs out of fuel in an endless loop", () => {
    const instance = instantiate("(func $start (loop (br 0))) (start $start)");
    instance.fuel = 1000;
    expect(() => instance.start()).toThrow(
      expect.toSatisfy((error) => instance.explain(error).kind === "fuel"),
    );
  });

  test("may be an import, or absent", () => {
    let calls = 0;
    const imports = { host: { begin: () => calls++ } };
    const instance = instantiate(`(import "host" "begin" (func)) (start 0)`, { imports });
    expect(calls).toBe(0);
    instance.start();
    instantiate("").start();
    expect(calls).toBe(1);
  });
});

describe("memory", () => {
  const GROW = `(func (export "run") (param i32) (result i32) (memory.grow (local.get 0)))`;

  test.each([
    ["no maximum", "1", 2 * MIB, 32],
    ["a larger maximum", "1 65536", 2 * MIB, 32],
    ["a smaller maximum", "1 5", 2 * MIB, 5],
    ["a limit between pages", "1", 3 * 65536 - 1, 2],
    ["the default limit", "1", undefined, 1024],
  ])("with %s stops growing at the right size", (_, size, maxMemoryBytes, pages) => {
    const instance = instantiate(`(memory ${size}) ${GROW}`, { maxMemoryBytes });
    expect(run(instance, { args: [pages] }).result).toBe(-1);
    expect(instance.growthRefused).toBe(true);
    expect(run(instance, { args: [pages - 1], fuel: 1e7 }).result).toBe(1);
    expect(instance.growthRefused).toBe(false);
    expect(instance.memory.buffer.byteLength).toBe(pages * 65536);
  });

  const REFUSED = "(drop (memory.grow (i32.const 9)))";
  test.each([
    ["a trap after a refusal", `${REFUSED} unreachable`, "memory"],
    ["endless growth", "(loop (drop (memory.grow (i32.const 1))) (br 0))", "memory"],
    ["a trap after a smaller retry", `${REFUSED} (memory.grow (i32.const 1)) unreachable`, "trap"],
  ])("%s is a fault of the right kind", (_, code, kind) => {
    expect(run(instantiate(`(memory 1 4) (func (export "run") ${code})`)).trap.kind).toBe(kind);
  });

  test("a new call forgets a refusal", () => {
    const instance = instantiate(`(memory 1 1) ${GROW} (func (export "fail") unreachable)`);
    run(instance, { args: [1] });
    expect(run(instance, { name: "fail" }).trap.kind).toBe("trap");
  });
});
