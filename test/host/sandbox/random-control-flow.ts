// Random nests of blocks and branches, denser than a compiler's or a fuzzer's. Each comes in two
// forms: plain, and with a count of its own fuel before every instruction.
import { noise } from "./generated-modules.ts";

const FREE = /^(nop|drop|block|loop|else|end|return|unreachable)\b/;
const FUNCTIONS = 3;

// Every label takes one i32 and every statement turns one i32 into another, so any branch is valid.
const CARRIES_I32 = "(param i32) (result i32)";

/** Pushes a pseudo-random number below 4. */
const ROLL = [
  ...["global.get $dice", "i32.const 1664525", "i32.mul", "i32.const 1013904223", "i32.add"],
  ...["global.set $dice", "global.get $dice", "i32.const 30", "i32.shr_u"],
];

/** Leaves the function once the turns are used up, so that every loop ends. */
const TAKE_TURN = [
  ...["global.get $turns", "i32.const 1", "i32.sub", "global.set $turns", "global.get $turns"],
  ...["i32.const 0", "i32.lt_s", `if ${CARRIES_I32}`, "return", "end"],
];

function randomBody(below: (limit: number) => number, functionIndex: number) {
  const statements = (depth: number) =>
    Array.from({ length: 1 + below(4) }, () => statement(depth)).flat();

  function statement(depth: number): string[] {
    const label = () => below(depth + 1);
    const inner = () => statements(depth + 1);
    const simple = [
      () => [`i32.const ${below(99)}`, "i32.add"],
      () => new Array(below(8) === 0 ? 600 : 1).fill(["i32.const 3", "i32.mul"]).flat(),
      () => [...ROLL, "i32.eqz", `br_if ${label()}`],
      () => [...ROLL, `br_if ${label()}`],
      () => [...ROLL, `br_table ${label()} ${label()} ${label()}`],
      () => [below(3) === 0 ? "return" : `br ${label()}`],
      () => [functionIndex > 0 ? `call ${below(functionIndex)}` : "nop"],
    ];
    const nested = [
      () => [`block ${CARRIES_I32}`, ...inner(), "end"],
      () => [`loop ${CARRIES_I32}`, ...TAKE_TURN, ...inner(), "end"],
      () => [...ROLL, `if ${CARRIES_I32}`, ...inner(), "end"],
      () => [...ROLL, `if ${CARRIES_I32}`, ...inner(), "else", ...inner(), "end"],
    ];
    const choices = depth < 4 && below(5) > depth ? nested : simple;
    return choices[below(choices.length)]();
  }

  return ["local.get 0", ...statements(0)];
}

export function randomControlFlow(seed: number) {
  const bytes = noise(`flow ${seed}`, 4096);
  let drawn = 0;
  const below = (limit: number) => bytes[drawn++ % bytes.length] % limit;
  const bodies = Array.from({ length: FUNCTIONS }, (_, i) => randomBody(below, i));

  const source = (count: string) => {
    const functions = bodies.map((body) => {
      const code = body.map((line) => (FREE.test(line) ? line : `${count} ${line}`));
      return `(func ${CARRIES_I32} ${count} ${code.join("\n")})`;
    });
    return `(global $dice (mut i32) (i32.const ${seed})) (global $turns (mut i32) (i32.const 200))
      (global $used (export "used") (mut i32) (i32.const 0))
      ${functions.join("\n")} (export "run" (func ${FUNCTIONS - 1}))`;
  };
  return {
    plain: source(""),
    counting: source("(global.set $used (i32.add (global.get $used) (i32.const 1)))"),
  };
}
