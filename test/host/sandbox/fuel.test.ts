import { describe, expect, test } from "vitest";
import { rewrite } from "../../../host/sandbox/index.ts";
import { FUEL_CASES } from "./fuel-cases.ts";
import { instantiate, run, wat } from "./modules.ts";

describe("base prices", () => {
  test.each(FUEL_CASES)("%s needs exactly its total", (_, source, argument, result, used) => {
    const runOn = (fuel: number) =>
      run(instantiate(source, { surcharges: false }), { fuel, args: [argument] });
    expect(runOn(1e6)).toEqual({ result, used });
    expect(runOn(used)).toEqual({ result, used });
    expect(runOn(used - 1)).toMatchObject({ trap: { kind: "fuel" }, used: used - 1 });
  });
});

describe("surcharges", () => {
  const usedBy = (code: string) =>
    run(instantiate(`(memory 1 8) (data "${"x".repeat(64)}") (func (export "run") ${code})`)).used;

  test.each([
    ["memory.fill", 1600, 100],
    ["memory.fill", 15, 0],
    ["memory.copy", 1600, 100],
    ["memory.init 0", 64, 4],
  ])("%s of %i bytes costs 16 and %i more", (instruction, length, lengthFuel) => {
    const code = `(${instruction} (i32.const 0) (i32.const 0) (i32.const ${length}))`;
    expect(usedBy(code)).toBe(5 + 16 + lengthFuel);
  });

  test("growth costs 2,000, and 1,024 for each page granted", () => {
    expect(usedBy("(drop (memory.grow (i32.const 3)))")).toBe(3 + 2000 + 3 * 1024);
    expect(usedBy("(drop (memory.grow (i32.const -1)))")).toBe(3 + 2000);
  });

  test("every four locals cost 1", () => {
    expect(usedBy(`(local ${"f64 ".repeat(43)})`)).toBe(1 + 10);
  });
});

describe("the host's side", () => {
  const CALLER = `(import "host" "work" (func $work))
    (table funcref (elem $work))
    (global $after (export "after") (mut i32) (i32.const 0))
    (func (export "inner") (drop (i32.const 1)))
    (func (export "run")
      (drop (i32.const 1)) (call $work)
      (call_indirect (i32.const 0))
      (global.set $after (i32.const 1)))`;

  function withHost(work) {
    const instance = instantiate(CALLER, { imports: { host: { work: () => work(instance) } } });
    return instance;
  }

  test("fuel starts at 0", () => {
    const instance = withHost(() => {});
    expect(instance.fuel).toBe(0);
    expect(() => instance.exports.inner()).toThrow(WebAssembly.RuntimeError);
  });

  test("an import sees the exact fuel, called directly or through the table", () => {
    const seen = [];
    run(
      withHost(({ fuel }) => seen.push(fuel)),
      { fuel: 100 },
    );
    expect(seen).toEqual([97, 95]);
  });

  test.each([
    [2, 0],
    [3, 1],
    [4, 1],
    [5, 2],
  ])("a budget of %i reaches %i imports", (fuel, expected) => {
    let calls = 0;
    expect(
      run(
        withHost(() => calls++),
        { fuel },
      ).trap.kind,
    ).toBe("fuel");
    expect(calls).toBe(expected);
  });

  test("charges and re-entrant calls come out of the same budget", () => {
    const instance = withHost((self) => {
      self.charge(9.5);
      self.exports.inner();
    });
    expect(run(instance).used).toBe(7 + 2 * (10 + 2));
  });

  test.each([98, 2 ** 60, Infinity])("a charge of %d stops the guest as out of fuel", (amount) => {
    const instance = withHost((self) => self.charge(amount));
    expect(run(instance, { fuel: 100 })).toMatchObject({ trap: { kind: "fuel" }, used: 100 });
    expect(instance.exports.after.value).toBe(0);
    expect(() => instance.charge(0)).toThrow("ran out of fuel");
  });

  test("an import that swallows the error does not give the guest more fuel", () => {
    const instance = withHost((self) => expect(() => self.charge(1000)).toThrow());
    expect(run(instance, { fuel: 100 }).trap.kind).toBe("fuel");
    expect(instance.exports.after.value).toBe(0);
  });

  test.each([2 ** 31, 2 ** 47 - 1, 2 ** 47, 2 ** 47 + 5, 2 ** 53])(
    "a budget of %d is counted exactly",
    (fuel) => {
      const instance = withHost((self) => self.charge(10));
      expect(run(instance, { fuel }).used).toBe(27);
      instance.charge(fuel - 28);
      expect(instance.fuel).toBe(1);
    },
  );

  test.each([-1, Number.NaN])("%d is neither a budget nor a charge", (amount) => {
    const instance = withHost(() => {});
    expect(() => run(instance, { fuel: amount })).toThrow(RangeError);
    expect(() => instance.charge(amount)).toThrow(RangeError);
  });
});

test("rewritten bytes run without the wrapper, through the exports that the prefix names", () => {
  const { bytes, controlPrefix } = rewrite(wat(`(func (export "run") (result i32) (i32.const 7))`));
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
  exports[`${controlPrefix}begin`](10);
  expect(exports.run()).toBe(7);
  expect(exports[`${controlPrefix}fuel`]()).toBe(8);
});
