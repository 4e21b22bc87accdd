import { describe, expect, test } from "vitest";
import { withCode } from "./encode.ts";
import { instantiate, run, wat } from "./modules.ts";

function thrownBy(instance) {
  instance.fuel = 1000;
  try {
    instance.exports.run();
  } catch (error) {
    return error;
  }
  throw new Error("It returned.");
}

describe("explanations", () => {
  test.each([
    ["unreachable", "reached unreachable code"],
    ["(i32.div_u (i32.const 1) (i32.const 0))", "division by zero"],
    ["(i64.rem_s (i64.const 1) (i64.const 0))", "division by zero"],
    ["(i32.div_s (i32.const 0x80000000) (i32.const -1))", "integer overflow"],
    ["(i32.trunc_f32_s (f32.const nan))", "a float does not fit the integer type"],
    ["(i32.load (i32.const 65533))", "memory access out of bounds"],
    ["(memory.fill (i32.const 65536) (i32.const 0) (i32.const 1))", "memory access out of bounds"],
    [
      "(call_indirect (param i32) (i32.const 0) (i32.const 0))",
      "call through a bad function pointer",
    ],
    ["(call_indirect (i32.const 1))", "call through a bad function pointer"],
    ["(call_indirect (i32.const 2))", "call through a bad function pointer"],
  ])("%s is %j", (code, message) => {
    const instance = instantiate(`(memory 1) (table 2 funcref) (elem (i32.const 0) 0)
      (func (export "run") ${code} return)`);
    expect(run(instance).trap).toMatchObject({ kind: "trap", message });
  });

  test.each([[new Error("denied")], [new RangeError("bad length")], ["text"], [undefined]])(
    "an import's own throw of %o is not a trap",
    (thrown) => {
      const fail = () => {
        throw thrown;
      };
      const instance = instantiate(`(import "host" "fail" (func)) (func (export "run") (call 0))`, {
        imports: { host: { fail } },
      });
      expect(instance.explain(thrownBy(instance))).toBeUndefined();
    },
  );
});

describe("frames", () => {
  // Each place of interest follows `i32.const MARK; drop`, which the test finds in the bytes.
  const mark = (id: number) => `(drop (i32.const ${id}))`;
  const offsetAfter = (bytes: Uint8Array, id: number) =>
    Buffer.from(bytes).indexOf(Buffer.from([0x41, id, 0x1a])) + 3;

  const callChain = (innermost: string) =>
    wat(`(import "host" "fail" (func $fail)) (memory 1) (table funcref (elem $inner))
      (func $inner (local f32) (loop (br_if 0 (i32.const 0))) ${innermost})
      (func $middle (block (br 0) (call $fail)) (i32.const 0) ${mark(52)} call_indirect)
      (func $outer (export "run") ${mark(53)} (call $middle))`);

  const expectedFrames = (bytes: Uint8Array) => [
    { functionIndex: 1, name: "inner", offset: offsetAfter(bytes, 51) },
    { functionIndex: 2, name: "middle", offset: offsetAfter(bytes, 52) },
    { functionIndex: 3, name: "outer", offset: offsetAfter(bytes, 53) },
  ];

  test.each([
    ["a division", `(i32.const 1) (i32.const 0) ${mark(51)} i32.div_s drop`],
    ["a mended store", `(i32.const -1) (local.get 0) ${mark(51)} f32.store`],
    ["an unreachable", `${mark(51)} unreachable`],
    ["an endless loop", `${mark(51)} (loop (br 0))`],
    ["a huge fill", `(i32.const 0) (i32.const 0) (i32.const 60000) ${mark(51)} memory.fill`],
    ["a charge", `${mark(51)} (call $fail)`],
  ])("%s and its callers have their original offsets", (_, code) => {
    const bytes = callChain(code);
    const instance = instantiate(bytes, {
      imports: { host: { fail: () => instance.charge(1e9) } },
    });
    expect(run(instance, { fuel: 1000 }).trap.frames).toMatchObject(expectedFrames(bytes));
  });

  test("the engine's own stack format gives the same frames as the test runner's", () => {
    const bytes = callChain(`${mark(51)} unreachable`);
    const instance = instantiate(bytes, { imports: { host: { fail() {} } } });
    const { prepareStackTrace } = Error;
    Error.prepareStackTrace = undefined;
    try {
      const error = thrownBy(instance);
      expect(error.stack).toContain("wasm-function[1]:0x");
      expect(instance.framesOf(error)).toMatchObject(expectedFrames(bytes));
    } finally {
      Error.prepareStackTrace = prepareStackTrace;
    }
  });

  test("an import's own error has frames, and its message cannot forge more", () => {
    const forged = Array.from({ length: 999 }, (_, i) => `at wasm-function[1]:0x${i.toString(16)}`);
    const fail = () => {
      throw new Error(forged.join("\n"));
    };
    const bytes = callChain(`${mark(51)} (call $fail)`);
    const instance = instantiate(bytes, { imports: { host: { fail } } });
    expect(instance.framesOf(thrownBy(instance))).toMatchObject(expectedFrames(bytes));
    expect(instance.framesOf("not an error")).toEqual([]);
  });

  test.each([
    ["is empty", [], undefined],
    ["ends inside a name", [1, 4, 1, 0, 9, 65], undefined],
    ["claims four billion names", [1, 8, 0xff, 0xff, 0xff, 0xff, 0x0f, 0, 1, 65], "A"],
    ["is not UTF-8", [1, 4, 1, 0, 1, 0xff], "\ufffd"],
    ["starts with another subsection", [0, 2, 1, 77, 1, 4, 1, 0, 1, 65], "A"],
  ])("a name section that %s does no harm", (_, contents, name) => {
    const section = [0, 5 + contents.length, 4, ...Buffer.from("name"), ...contents];
    const { frames } = run(instantiate(new Uint8Array([...withCode([0x00]), ...section]))).trap;
    expect(frames.map((frame) => [frame.functionIndex, frame.name])).toEqual([[0, name]]);
  });
});
