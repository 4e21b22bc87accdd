import { expect, test } from "vitest";
import { MeteredModule } from "../../../host/sandbox/index.ts";
import { instantiate, run, wat } from "./modules.ts";

// Nothing is exported but functions, and the NaNs are signalling ones, which a JavaScript number
// would not carry unchanged.
const STATEFUL = new MeteredModule(
  wat(`(memory 1) (data (i32.const 100) "fresh")
    (global $count (mut i32) (i32.const 0))
    (global $fixed i32 (i32.const 5))
    (global $long (mut i64) (i64.const 0))
    (global $single (mut f32) (f32.const 0))
    (global $double (mut f64) (f64.const 0))
    (global $vector (mut v128) (v128.const i64x2 0 0))
    (func (export "run") (result i32)
      (global.set $count (i32.sub (global.get $count) (i32.const 1)))
      (global.set $long (i64.const 0x8000000000000001))
      (global.set $single (f32.const -nan:0x1))
      (global.set $double (f64.const nan:0x2))
      (global.set $vector (i64x2.add (global.get $vector) (v128.const i64x2 3 -4)))
      (i64.store (i32.const 100) (i64.const 0))
      (i32.store (i32.mul (memory.grow (i32.const 1)) (i32.const 65536)) (global.get $count))
      (global.get $count))`),
);

test("a snapshot holds every mutable global bit for bit", () => {
  const instance = STATEFUL.instantiate({});
  run(instance);
  expect([...new BigUint64Array(instance.snapshot().globals.buffer)]).toEqual([
    0xffff_ffffn,
    0x8000_0000_0000_0001n,
    0xff80_0001n,
    0x7ff0_0000_0000_0002n,
    3n,
    2n ** 64n - 4n,
  ]);
});

test("a restored instance runs on beside the original", () => {
  const [original, restored] = [STATEFUL.instantiate({}), STATEFUL.instantiate({})];
  const expectSameState = () => {
    const [ours, theirs] = [restored.snapshot(), original.snapshot()];
    expect(ours.globals).toEqual(theirs.globals);
    expect(Buffer.compare(ours.memory, theirs.memory)).toBe(0);
  };
  run(original);
  const snapshot = original.snapshot();
  restored.restore(structuredClone(snapshot));
  expectSameState();
  expect(run(restored)).toEqual(run(original));
  expectSameState();
  expect([snapshot.memory.length, restored.memory.buffer.byteLength]).toEqual([131_072, 196_608]);
});

test("a module with no memory or globals has an empty snapshot", () => {
  const instance = instantiate("");
  expect(instance.memory).toBeUndefined();
  expect(instance.snapshot()).toEqual({ memory: new Uint8Array(), globals: new Uint8Array() });
  instance.restore(instance.snapshot());
});

test("a snapshot that does not fit is refused, and changes nothing", () => {
  const instance = STATEFUL.instantiate({});
  const fresh = instance.snapshot();
  run(instance);
  const other = instantiate("(memory 2)").snapshot();
  for (const snapshot of [fresh, other, { ...fresh, memory: new Uint8Array(140_000) }]) {
    expect(() => instance.restore(snapshot)).toThrow("does not fit");
  }
  expect(run(instance).result).toBe(-2);
});
