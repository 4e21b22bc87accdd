import { describe, expect, test } from "vitest";
import { encode, leb, list, repeat, withCode } from "./encode.ts";
import { instantiate, refusalOf, run, wat } from "./modules.ts";
import { REFUSED_FEATURES, TABLE } from "./refused-features.ts";

describe("features", () => {
  test.each(REFUSED_FEATURES)("%s is refused by name (case %#)", (feature, source) => {
    expect(refusalOf(source)).toMatchObject({
      code: "feature",
      message: expect.stringContaining(`uses ${feature},`),
    });
  });

  test("padded numbers are read as linkers write them", () => {
    const padded = (value: number) => [value | 0x80, 0x80, 0x80, 0x80, 0];
    const callIndirect = [0x41, ...padded(0), 0x11, ...padded(0), ...padded(0)];
    const load = [0x41, ...padded(0), 0x28, 2, ...padded(4), 0x1a];
    const saturate = [0x43, 0, 0, 0, 0, 0xfc, ...padded(0), 0x1a];
    const skipped = [0x02, ...padded(0), 0x0c, ...padded(0), 0x10, ...padded(0), 0x0b];
    const instance = instantiate(withCode([...load, ...saturate, ...skipped, ...callIndirect]));
    expect(run(instance)).toMatchObject({
      trap: { message: "call through a bad function pointer" },
      used: 8,
    });
    expect(run(instantiate(wat(`(func (export "run"))`, { padded: true }))).used).toBe(1);
  });

  test("typed select and every kind of function segment are allowed", () => {
    const instance = instantiate(`(table 3 funcref)
      (elem (i32.const 0) funcref (ref.null func) (ref.func $five))
      (elem (table 0) (i32.const 2) func $five) (elem declare func $five) (elem func $five)
      (func $five (result i32) (select (result i32) (i32.const 5) (i32.const 6) (i32.const 1)))
      (func (export "run") (param i32) (result i32) (call_indirect (result i32) (local.get 0)))`);
    const results = [0, 1, 2].map((entry) => run(instance, { args: [entry] }).result);
    expect(results).toEqual([undefined, 5, 5]);
  });
});

describe("invalid modules", () => {
  test.each([
    ["an empty file", new Uint8Array(), "ends too soon"],
    ["the text format", Buffer.from("(module (func))"), "does not start as WebAssembly"],
    ["a truncated file", wat("(func nop nop)").slice(0, 22), "ends too soon"],
    ["a type error", "(func (result i32) (i64.const 0))", "not valid"],
    [
      "a type error in unreachable code",
      "(func unreachable (i64.const 0) i32.eqz drop)",
      "not valid",
    ],
    ["data past the memory", `(memory 1) (data (i32.const 65535) "ab")`, "ends at 65537"],
    ["data at a negative offset", `(memory 1) (data (i32.const -1) "")`, "ends at 4294967295"],
    ["elements past the table", `${TABLE} (func) (elem (i32.const 1) 0)`, "ends at 2"],
  ])("%s is refused", (_, source, cause) => {
    const message = expect.stringContaining(cause);
    expect(refusalOf(source)).toMatchObject({ code: "invalid", message });
  });

  test("segments that end exactly at the end are allowed", () => {
    const source = `(memory 1) ${TABLE} (func) (data (i32.const 65535) "a") (elem (i32.const 0) 0)`;
    expect(new Uint8Array(instantiate(source).memory.buffer).at(-1)).toBe(97);
  });

  test("a refusal does not pass on control characters from the module", () => {
    const twice = [2, ...repeat(2, [2, 0x1b, 0x0a, 2, 0])];
    const { message } = refusalOf(encode([5, [1, 0, 1]], [7, twice]));
    expect(message).toMatch(/^[ -~]+$/);
  });
});

describe("limits", () => {
  const I32 = 0x7f;
  const locals = (count: number, type = I32) => [1, ...leb(count), type];
  const blocks = (count: number) => repeat(count, [0x02, 0x40, 0x0b]);
  const nested = (depth: number, opcode = 0x02) => [
    ...repeat(depth, [opcode, 0x40]),
    ...repeat(depth, [0x0b]),
  ];
  const operands = (count: number) => [...repeat(count, [0x41, 0]), ...repeat(count, [0x1a])];

  test("initial memory past the limit gives both sizes", () => {
    expect(refusalOf("(memory 32)", { maxMemoryBytes: 2 ** 21 })).toBeUndefined();
    expect(refusalOf("(memory 48)", { maxMemoryBytes: 2 ** 21 })).toMatchObject({
      code: "memory",
      message: expect.stringContaining("3 MiB of memory, and the limit is 2 MiB"),
    });
  });

  test.each([
    ["types", 10_000, (n) => encode([1, list(n, [0x60, 0, 0])])],
    ["functions", 100_000, (n) => withCode([], { copies: n })],
    ["imports", 1_000, (n) => encode([1, [1, 0x60, 0, 0]], [2, list(n, [0, 0, 0, 0])])],
    ["globals", 10_000, (n) => encode([6, list(n, [0x7b, 1, 0xfd, 12, ...repeat(16, [0]), 0x0b])])],
    ["segments", 10_000, (n) => encode([5, [1, 0, 1]], [11, list(n, [0, 0x41, 0, 0x0b, 0])])],
    ["table entries", 100_000, (n) => encode([4, [1, 0x70, 0, ...leb(n)]])],
    ["parameters", 128, (n) => withCode([], { params: repeat(n, [I32]) })],
    ["locals", 8_000, (n) => withCode([], { locals: locals(n) })],
    ["nested blocks", 5_000, (n) => withCode(nested(n))],
    ["nested loops", 32, (n) => withCode(nested(n, 0x03))],
    ["loops", 1_000, (n) => withCode(repeat(n, nested(1, 0x03)))],
    ["blocks, branches and calls", 30_000, (n) => withCode(blocks(n))],
    ["targets", 50_000, (n) => withCode([0x41, 0, 0x0e, ...list(n, [0]), 0])],
  ])("%s: %i load, and one more is refused", (what, most, make) => {
    expect(instantiate(make(most), { imports: { "": { "": () => {} } } }).fuel).toBe(0);
    expect(refusalOf(make(most + 1))).toMatchObject({
      code: "limit",
      message: expect.stringContaining(`more than ${most.toLocaleString("en-US")} ${what}`),
    });
  });

  const SQRT = [0xfd, 0xe3, 0x01];
  const growsMost = (count: number) => [0x20, 0, ...repeat(count, SQRT), 0x1a];

  test.each([
    ["16,777,216 bytes", () => encode([0, new Uint8Array(2 ** 24)])],
    ["bytes in one function.", () => withCode(repeat(2 ** 20, [0x01]))],
    ["in one function once metered", () => withCode(growsMost(300_000), { params: [0x7b] })],
    ["bytes once metered", () => withCode(growsMost(20_000), { params: [0x7b], copies: 60 })],
    ["8,000 locals", () => withCode([], { locals: [2, ...repeat(2, [...leb(2 ** 31), I32])] })],
    ["10,000 exports", () => encode([7, leb(2 ** 32 - 1)])],
    ["locals and operands in one", () => withCode(operands(9_000))],
    ["locals and operands in one", () => withCode([], { locals: locals(4_100, 0x7b) })],
    ["1,000,000 of complexity", () => withCode(blocks(1_000), { locals: locals(1_000) })],
    ["20,000,000 of complexity", () => withCode(blocks(900), { locals: locals(999), copies: 23 })],
  ])("more than %s is refused", (what, make) => {
    const message = expect.stringContaining(what);
    expect(refusalOf(make())).toMatchObject({ code: "limit", message });
  });
});
