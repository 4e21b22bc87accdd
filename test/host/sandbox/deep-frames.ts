// Endless recursions with frames of many shapes. Run as a script, under the V8 flags to be tried,
// it prints how each one ended.
import { instantiate, run, wat } from "./modules.ts";

const times = (count: number, make: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => make(i)).join(" ");

// Values come from memory and go back after the call, so that no compiler can drop them.
const load = (type: string, i: number) => `(${type}.load offset=${i * 16} (i32.const 0))`;
const store = (type: string, i: number, value: string) =>
  `(${type}.store offset=${i * 16} (i32.const 0) ${value})`;

const COUNT_CALL = `(global.set $depth (i32.add (global.get $depth) (i32.const 1)))`;

function liveLocals(types: string[], count: number) {
  const type = (i: number) => types[i % types.length];
  return `(func $run (local ${times(count, type)}) ${COUNT_CALL}
    ${times(count, (i) => `(local.set ${i} ${load(type(i), i)})`)}
    (call $run)
    ${times(count, (i) => store(type(i), i, `(local.get ${i})`))})`;
}

function liveOperands(type: string, count: number) {
  return `(func $run (local ${type}) ${COUNT_CALL}
    ${times(count, (i) => load(type, i))}
    (call $run)
    ${times(count, (i) => `(local.set 0) ${store(type, i, "(local.get 0)")}`)})`;
}

function manyArguments(type: string, count: number) {
  const types = times(count, () => type);
  const call = `${times(count, (i) => load(type, i))} (call $wide) ${times(count, () => "drop")}`;
  return `(func $run ${call})
    (func $wide (param ${types}) (result ${types}) ${COUNT_CALL}
      ${call} ${times(count, (i) => `(local.get ${i})`)})`;
}

/** Few locals and operands, but an optimiser that shares equal expressions keeps them all alive. */
function sharedExpressions(count: number) {
  const value = (i: number) => `(f64.mul (local.get 0) (f64.const ${i + 3}))`;
  const stores = times(count, (i) => store("f64", i, value(i)));
  return `(func $run (local f64) ${COUNT_CALL}
    (local.set 0 ${load("f64", 0)}) ${stores} (call $run) ${stores})`;
}

const SHAPES = {
  "no locals": liveLocals([], 0),
  "8 i64 locals": liveLocals(["i64"], 8),
  "300 f64 locals": liveLocals(["f64"], 300),
  "300 mixed locals": liveLocals(["i32", "v128"], 300),
  "8 v128 locals": liveLocals(["v128"], 8),
  "1,000 v128 locals": liveLocals(["v128"], 1000),
  "4,000 v128 locals": liveLocals(["v128"], 4000),
  "300 i64 operands": liveOperands("i64", 300),
  "1,000 v128 operands": liveOperands("v128", 1000),
  "100 i64 arguments": manyArguments("i64", 100),
  "100 v128 arguments": manyArguments("v128", 100),
  "shared expressions": sharedExpressions(300),
};

const outcomes = Object.entries(SHAPES).map(([shape, functions]) => {
  const instance = instantiate(
    wat(`(memory 1) (global $depth (export "depth") (mut i32) (i32.const 0))
      (export "run" (func $run)) ${functions}`),
  );
  const { trap, used } = run(instance, { fuel: 1e9 });
  const { kind, unrepeatable } = trap;
  return [shape, { kind, unrepeatable, used, depth: instance.exports.depth.value }];
});
console.log(JSON.stringify(Object.fromEntries(outcomes)));
