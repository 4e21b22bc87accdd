import { expect, test } from "vitest";
import { MeteredModule, rewrite } from "../../../host/sandbox/index.ts";
import { instantiate, refusalOf, run, wat } from "./modules.ts";

test.each([
  ["global", "(func (global.set 0 (i64.const 1000000000)))"],
  ["local", "(func (local.set 0 (i64.const 1000000000)))"],
  ["function", "(func (call 2 (f64.const 1e9)))"],
  ["function, through the table", "(table 1 funcref) (elem (i32.const 0) 1)"],
  ["function, as an export", `(export "refuel" (func 1))`],
  ["label", "(func (br 1))"],
  ["type", "(table 1 funcref) (func (drop (call_indirect (type 1) (i32.const 0))))"],
])("an index past the module's own cannot reach an injected %s", (_, source) => {
  expect(refusalOf(source)?.code).toBe("invalid");
});

test("a module that takes the injected exports' names is still metered", () => {
  const source = `(func (export "meter0:begin") (export "meter1:begin") (param f64))
    (func (export "meter0:fuel") (result f64) (f64.const 1e9))
    (func (export "meter0:start") unreachable)
    (func (export "run") (loop (br 0)))`;
  const instance = instantiate(source);
  instance.start();
  expect(run(instance, { fuel: 100 })).toMatchObject({ trap: { kind: "fuel" }, used: 100 });
  expect(run(instance, { name: "meter0:fuel" }).result).toBe(1e9);
});

test("a module that arrives metered is metered again", () => {
  const { bytes, controlPrefix } = rewrite(wat(`(func (export "run") (loop (br 0)))`));
  const instance = instantiate(bytes);
  run(instance, { name: `${controlPrefix}begin`, args: [1e12] });
  expect(run(instance, { fuel: 100 })).toMatchObject({ trap: { kind: "fuel" }, used: 100 });
});

test("imports and exports describe the original module alone", () => {
  const module = new MeteredModule(
    wat(`(import "a" "b" (func (param i32 v128) (result f64)))
      (memory (export "m") 1) (table (export "t") 1 funcref)
      (global (export "g") i32 (i32.const 0)) (func (export "f") (param i64) (result f32 f32) unreachable)
      (func $start) (start $start)`),
  );
  expect(module.imports).toEqual([
    { module: "a", name: "b", params: ["i32", "v128"], results: ["f64"] },
  ]);
  expect([...module.exports]).toEqual([
    ["m", { kind: "memory" }],
    ["t", { kind: "table" }],
    ["g", { kind: "global" }],
    ["f", { kind: "function", params: ["i64"], results: ["f32", "f32"] }],
  ]);
  const instance = module.instantiate({ a: { b: () => 0 } });
  expect(Object.keys(instance.exports)).toEqual(["m", "t", "g", "f"]);
  expect(instance.memory).toBe(instance.exports.m);
});

test.each(["__proto__", "constructor", "\ufeffrun", ""])("%j is an ordinary name", (name) => {
  const quoted = [...Buffer.from(name)].map((byte) => `\\${byte.toString(16)}`).join("");
  const source = `(func (export "${quoted}") (import "${quoted}" "${quoted}") (result i32))`;
  const instance = instantiate(source, { imports: { [name]: { [name]: () => 7 } } });
  expect(run(instance, { name }).result).toBe(7);
});

test.each([
  ["constructor", "keys"],
  ["host", "toString"],
])("a module cannot import the inherited %s.%s", (module, name) => {
  const link = () =>
    instantiate(`(import "${module}" "${name}" (func))`, { imports: { host: {} } });
  expect(link).toThrow(WebAssembly.LinkError);
});

test("instances of one module have their own fuel and memory", () => {
  const module = new MeteredModule(
    wat(`(memory 1) (func (export "run") (i32.store8 (i32.const 0) (i32.const 1)))`),
  );
  const [busy, idle] = [module.instantiate({}), module.instantiate({})];
  idle.fuel = 5;
  run(busy);
  expect([idle.fuel, new Uint8Array(idle.memory.buffer)[0]]).toEqual([5, 0]);
});
