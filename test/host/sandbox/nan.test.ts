import { setFlagsFromString } from "node:v8";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { instantiate as instantiateSource, run } from "./modules.ts";

const FLOATS = [
  { float: "f32", int: "i32", shape: "f32x4", lanes: 4, canonical: 0x7fc0_0000n },
  { float: "f64", int: "i64", shape: "f64x2", lanes: 2, canonical: 0x7ff8_0000_0000_0000n },
];

const bitsOf = (value: number) => new BigUint64Array(new Float64Array([value]).buffer)[0];

const CASES = ["--liftoff", "--no-liftoff"].flatMap((tier) =>
  FLOATS.map((row) => ({ ...row, tier })),
);

afterAll(() => setFlagsFromString("--liftoff"));

describe.each(CASES)("$float with $tier", ({ float, int, shape, lanes, canonical, tier }) => {
  beforeAll(() => setFlagsFromString(tier));
  // V8 shares compiled code between equal modules, so each tier's must differ.
  const instantiate = (source: string, options = {}) =>
    instantiateSource(`${source} (func (export "${tier}"))`, options);

  // Negative and with a payload, like nothing that the sandbox lets out of arithmetic.
  const ODD = `(${float}.const -nan:0x412345)`;
  const COMPUTED = `(${float}.add ${ODD} (${float}.const 1))`;
  const store = (value: string) => `(${float}.store (i32.const 0) ${value})`;
  const storeVector = (value: string) => `(v128.store (i32.const 0) ${value})`;

  function lanesAfter(code: string) {
    const instance = instantiate(`(memory 1) (func (export "run") ${code})`);
    run(instance);
    const Lanes = float === "f32" ? Uint32Array : BigUint64Array;
    return [...new Lanes(instance.memory.buffer, 0, lanes)].map(BigInt);
  }

  test.each([
    ["a store", store(COMPUTED)],
    ["a store of 0/0", store(`(${float}.div (${float}.const 0) (${float}.const 0))`)],
    ["a store after neg", store(`(${float}.neg ${COMPUTED})`)],
    [
      "a store of a block that ends with a constant",
      store(`(block (result ${float}) (drop (br_if 0 ${COMPUTED} (i32.const 1))) ${ODD})`),
    ],
    ["a reinterpret", `(${int}.store (i32.const 0) (${int}.reinterpret_${float} ${COMPUTED}))`],
    ["a splat", storeVector(`(${shape}.splat ${COMPUTED})`)],
    ["a lane", storeVector(`(${shape}.replace_lane 0 (v128.const i64x2 0 0) ${COMPUTED})`)],
  ])("%s shows the canonical NaN", (_, code) => {
    expect(lanesAfter(code)[0]).toBe(canonical);
  });

  test.each([
    [COMPUTED, 2],
    [`(${float}.neg (${float}.const 0))`, -2],
  ])("copysign from %s gives %d", (sign, expected) => {
    const code = `(${float}.copysign (${float}.const 2) ${sign})`;
    expect(run(instantiate(`(func (export "run") (result ${float}) ${code})`)).result).toBe(
      expected,
    );
  });

  test.each(["-0", "inf", "-inf", "0x1p-140"])("%s keeps its bits", (value) => {
    const constant = `(${float}.const ${value})`;
    const product = `(${float}.mul ${constant} (${float}.const 1))`;
    expect(lanesAfter(store(product))).toEqual(lanesAfter(store(constant)));
  });

  test("a load stored straight back keeps its payload", () => {
    const [bits] = lanesAfter(`${store(ODD)} ${store(`(${float}.load (i32.const 0))`)}`);
    expect(bits & 0x7f_ffffn).toBe(0x41_2345n);
  });

  const vector = `(${shape}.replace_lane 1 (${shape}.splat (${float}.const 1)) ${ODD})`;
  test.each([
    ...["sqrt", "ceil", "floor", "trunc", "nearest"].map((name) => [name, vector]),
    ...["mul", "div", "min", "max"].map((name) => [name, vector + vector]),
    ["add", `${vector} (v128.const i64x2 0 0)`],
    ["sub", `${vector} (v128.const i64x2 0 0)`],
  ])("vector %s mends its NaN lane and no other", (name, operands) => {
    const expected = lanesAfter(storeVector(vector)).with(1, canonical);
    expect(lanesAfter(storeVector(`(${shape}.${name} ${operands})`))).toEqual(expected);
  });

  test("a vector converted from the other width is mended", () => {
    const name = float === "f32" ? "demote_f64x2_zero" : "promote_low_f32x4";
    const code = storeVector(`(${shape}.${name} (v128.const i64x2 -1 -1))`);
    expect(lanesAfter(code).slice(0, 2)).toEqual([canonical, canonical]);
  });

  test("a global holds the canonical NaN", () => {
    const instance = instantiate(`(global (mut ${float}) (${float}.const 0))
      (func (export "run") (global.set 0 ${COMPUTED}))`);
    run(instance);
    expect(new BigUint64Array(instance.snapshot().globals.buffer)[0]).toBe(canonical);
  });

  test("the host gets the canonical NaN as an argument and as a result, by every route", () => {
    const seen = [];
    const instance = instantiate(
      `(type $take (func (param ${float} i32)))
       (import "host" "take" (func $take (type $take)))
       (table (export "table") funcref (elem $take $hidden))
       (func $hidden (result ${float}) ${COMPUTED})
       (func (export "run") (result ${float} i32)
         (call $take ${COMPUTED} (i32.const 0))
         (call_indirect (type $take) ${COMPUTED} (i32.const 0) (i32.const 0))
         (return ${COMPUTED} (i32.const 0)))`,
      { imports: { host: { take: (value) => seen.push(bitsOf(value)) } } },
    );
    seen.push(bitsOf(run(instance).result[0]), bitsOf(instance.exports.table.get(1)()));
    expect(seen).toEqual(new Array(4).fill(0x7ff8_0000_0000_0000n));
  });
});
