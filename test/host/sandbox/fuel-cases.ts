// Each total is counted from Wasmtime's rule: 1 to enter a function and 1 an instruction, but 0 for
// nop, drop, block, loop, else, end, return and unreachable. The conformance suite asks Wasmtime.

const body = (code: string, locals = "") =>
  `(func (export "run") (param $n i32) (result i32) ${locals} ${code})`;

const COUNT_DOWN = "(local.tee $n (i32.sub (local.get $n) (i32.const 1)))";

const threeWays = body(`
  (block $two (result i32)
    (block $one (result i32)
      (br_table $one $two 2 (i32.const 5) (local.get $n)))
    (i32.add (i32.const 1)))
  (i32.add (i32.const 10))`);

// The br_if reaches $one first, and the br_table's other targets later and with more fuel used.
const unevenTable = body(`
  (block $two
    (br_if $two (i32.eq (local.get $n) (i32.const 8)))
    (block $one
      (br_if $one (i32.eq (local.get $n) (i32.const 9)))
      (br_table $one $two (local.get $n)))
    (return (i32.const 1)))
  (i32.const 2)`);

const twoArms = body(`(if (result i32) (local.get $n)
  (then (i32.const 1)) (else (i32.add (i32.const 1) (i32.const 1))))`);

const oneArm = body(`(if (local.get $n) (then (local.set $n (i32.const 9)))) (local.get $n)`);

/** A name, a module, the argument, the result and the fuel used. */
export const FUEL_CASES: [string, string, number, number, number][] = [
  ["a constant", body("(i32.const 7)"), 0, 7, 2],
  [
    "free instructions",
    body("nop (block (loop (drop (i32.const 1)))) (return (i32.const 7))"),
    0,
    7,
    3,
  ],
  ["the true arm", twoArms, 1, 1, 4],
  ["the false arm", twoArms, 0, 2, 6],
  ["an if without else, taken", oneArm, 1, 9, 6],
  ["an if without else, skipped", oneArm, 0, 0, 4],
  ["a loop", body(`(loop (br_if 0 ${COUNT_DOWN})) (local.get $n)`), 100, 0, 2 + 5 * 100],
  ["br_table to an inner block", threeWays, 0, 16, 8],
  ["br_table to an outer block", threeWays, 1, 15, 6],
  ["br_table to the function's label", threeWays, 77, 5, 4],
  ["br_table to the first of two uneven targets", unevenTable, 0, 1, 12],
  ["br_table to the second of two uneven targets", unevenTable, 1, 2, 12],
  [
    "br_if to the function's label",
    body("(br_if 0 (i32.const 3) (local.get $n)) (i32.eqz)"),
    1,
    3,
    4,
  ],
  ["unreachable code", body("(return (i32.const 1)) (loop (br 0)) i32.add"), 0, 1, 2],
  [
    "code after a block that nothing leaves by its end",
    body("(block (result i32) (return (i32.const 4))) (i32.add (i32.const 1))"),
    0,
    4,
    2,
  ],
  [
    "a loop with parameters",
    body(`(i32.const 0)
      (loop (param i32) (result i32) (i32.add (i32.const 2)) (br_if 0 ${COUNT_DOWN}))`),
    10,
    20,
    2 + 7 * 10,
  ],
  [
    "a function with several results",
    `(func $swap (param i32 i32) (result i32 i32) (return (local.get 1) (local.get 0)))
     ${body("(i32.sub (call $swap (i32.const 1) (local.get $n)))")}`,
    5,
    4,
    8,
  ],
  [
    "recursion",
    body(`(if (result i32) ${COUNT_DOWN} (then (call 0 (local.get $n))) (else (i32.const 3)))`),
    10,
    3,
    9 * 8 + 7,
  ],
  [
    "an indirect call",
    `(table funcref (elem $six)) (func $six (result i32) (i32.const 6))
     ${body("(call_indirect (result i32) (local.get $n))")}`,
    0,
    6,
    5,
  ],
  [
    "SIMD arithmetic, whose NaN handling is free",
    body(`(i32x4.extract_lane 0 (i32x4.trunc_sat_f32x4_s
      (f32x4.sqrt (f32x4.splat (f32.convert_i32_s (local.get $n))))))`),
    81,
    9,
    7,
  ],
  [
    "bulk memory, growth and locals",
    `(memory 1) ${body(
      "(memory.fill (i32.const 0) (i32.const 0) (local.get $n)) (memory.grow (i32.const 2))",
      "(local i64 i64 i64 i64 i64)",
    )}`,
    4096,
    1,
    7,
  ],
  ["a long straight run", body(`(local.get $n) ${"i32.eqz ".repeat(5000)}`), 1, 1, 5002],
];
