export const STEPS = `(global $steps (export "steps") (mut i32) (i32.const 0))`;
export const STEP = "(global.set $steps (i32.add (global.get $steps) (i32.const 1)))";

const callTree = Array.from(
  { length: 40 },
  (_, i) => `(func $f${i} ${STEP} (call $f${i + 1}) (call $f${i + 1}))`,
);
const skipsChecks = `(block (br_if 0 (i32.const 1)) ${STEP.repeat(240)}) ${STEP.repeat(100)}`;

/** Functions, of which `$run` spends far more than 50,000 fuel. They need `STEPS`. */
export const RUNAWAYS = [
  ["an endless loop", `(func $run (loop ${STEP} (br 0)))`],
  ["a loop closed by br_table", `(func $run (loop ${STEP} (br_table 0 0 (i32.const 0))))`],
  ["straight-line code", `(func $run ${STEP.repeat(20_000)})`],
  ["branches that jump over checks", `(func $run ${skipsChecks.repeat(140)})`],
  ["a call tree without loops", `(func $run (call $f0)) ${callTree.join("")} (func $f40)`],
  ["work on the way down a recursion", `(func $run ${STEP.repeat(200)} (call $run))`],
  [
    "work on the way back up",
    `(func $run (call $down (i32.const 1000)))
       (func $down (param i32)
         (if (local.get 0) (then (call $down (i32.sub (local.get 0) (i32.const 1)))))
         ${STEP.repeat(200)})`,
  ],
];
