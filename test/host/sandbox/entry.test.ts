import { expect, test } from "vitest";
import { instantiate } from "./modules.ts";

// An entry costs 1, and each turn of `spin` 5.
const MODULE = `
  (func (export "other") (param i32) (result i32) (local.get 0))
  (func (export "nothing") (param i32))
  (func $deep (export "deep") (param i32) (call $deep (local.get 0)))
  (func (export "spin") (param i32)
    (loop (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))))`;

function trapOf(instance, call: () => void) {
  try {
    call();
  } catch (error) {
    return instance.explain(error);
  }
}

test("an entry runs its own export on a fresh budget, however large", () => {
  const instance = instantiate(MODULE);
  for (const budget of [2 ** 53, 1000, 501]) {
    expect(instance.entry("spin")(budget, 100)).toBe(budget - 501);
    expect(instance.fuel).toBe(budget - 501);
    expect(instance.entry("nothing")(budget, 100)).toBe(budget - 1);
  }
});

test("its traps show only the guest's frames, and leave nothing for the next call", () => {
  const instance = instantiate(MODULE);
  const spin = instance.entry("spin");
  expect(trapOf(instance, () => spin(500, 100))).toMatchObject({
    kind: "fuel",
    frames: [{ functionIndex: 3 }],
  });
  expect(trapOf(instance, () => instance.entry("deep")(1e9, 0)).kind).toBe("stack");
  expect(trapOf(instance, () => instance.entry("deep")(10, 0)).kind).toBe("fuel");
  expect(spin(6, 1)).toBe(0);
});

test("a bad budget, or an export of another type, is refused", () => {
  const instance = instantiate(MODULE);
  for (const fuel of [-1, Number.NaN, Infinity]) {
    expect(() => instance.entry("nothing")(fuel, 0)).toThrow(RangeError);
  }
  expect(() => instance.entry("other")).toThrow('no "other" of the type');
});
