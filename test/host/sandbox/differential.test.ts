import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { MeteredModule, ModuleRefused } from "../../../host/sandbox/index.ts";
import { callsOf, fuzzModule, noise, stubImports } from "./generated-modules.ts";
import { instantiate, run, wat } from "./modules.ts";
import { randomControlFlow } from "./random-control-flow.ts";

/** Multiplies the number of cases, for a longer run: `FUZZ_SCALE=50 npx vitest run differential`. */
const SCALE = Number(process.env.FUZZ_SCALE ?? 1);
const seeds = (count: number) => Array.from({ length: count * SCALE }, (_, seed) => seed);

/** Every result, trap and host call, in order, and then the memory's hash. */
function observe(module: MeteredModule, link) {
  const events = [];
  const attempt = (name: string, action) => {
    try {
      events.push({ name, result: action() });
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      events.push({ name, trap: error.message });
    }
  };
  let exports: WebAssembly.Exports | undefined;
  attempt("start", () => {
    exports = link(stubImports(module, (name, args) => events.push({ name, args })));
  });
  if (!exports) return events;
  for (const { name, args } of callsOf(module)) attempt(name, () => exports[name](...args));
  return [...events, { memory: hash("sha1", Buffer.from(exports.memory.buffer)) }];
}

test.each(seeds(1))("rewriting preserves the meaning of generated modules (batch %i)", (batch) => {
  let results = 0;
  for (let seed = batch * 4; seed < (batch + 1) * 4; seed++) {
    const bytes = fuzzModule(seed);
    const module = new MeteredModule(bytes);
    const plain = observe(module, (imports) => {
      return new WebAssembly.Instance(new WebAssembly.Module(bytes), imports).exports;
    });
    const metered = observe(module, (imports) => {
      const instance = module.instantiate(imports);
      instance.fuel = 1e12;
      instance.start();
      return instance.exports;
    });
    expect(metered, `seed ${seed}`).toEqual(plain);
    results += plain.filter((event) => "result" in event).length;
  }
  expect(results).toBeGreaterThan(20);
});

test.each(seeds(1))(
  "random control flow uses the fuel it counts for itself (batch %i)",
  (batch) => {
    for (let seed = batch * 150; seed < (batch + 1) * 150; seed++) {
      const { plain, counting } = randomControlFlow(seed);
      const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wat(counting)));
      const instance = instantiate(plain);
      for (let call = 0; call < 10; call++) {
        exports.used.value = 0;
        const expected = { result: exports.run(call), used: exports.used.value };
        // A budget with nothing to spare also shows that no check trips early.
        expect(run(instance, { fuel: expected.used, args: [call] }), `seed ${seed}`).toEqual(
          expected,
        );
      }
    }
  },
);

const EVERY_SECTION = `(type $step (func (param i32) (result i32 f32)))
  (import "host" "log" (func $log (param f32)))
  (memory 1 4) (table 2 funcref) (elem (i32.const 0) $step $log) (data (i32.const 8) "ab") (data "c")
  (global $total (mut f64) (f64.const 0)) (global (mut v128) (v128.const i64x2 1 2))
  (func $start (memory.init 1 (i32.const 0) (i32.const 0) (i32.const 1))) (start $start)
  (func $step (type $step) (memory.grow (local.get 0)) (f32.load (i32.const 8)))
  (func (export "run") (param $n i32) (result f64) (local v128)
    (block $out (loop $again
      (call $log (call_indirect (type $step) (i32.const 1) (i32.const 0)))
      (if (then (local.set 1 (f32x4.sqrt (global.get 1)))) (else (return (f64.const 1))))
      (global.set $total (f64.add (global.get $total) (f64.const 1)))
      (br_table $again $out $again (local.tee $n (i32.add (local.get $n) (i32.const 1))))))
    (global.get $total))`;

function mutate(original: Uint8Array, seed: string) {
  const dice = noise(seed, 16);
  const bytes = [...original];
  for (let edit = 0; edit <= dice[0] % 2; edit++) {
    const [kind, value] = dice.subarray(1 + 4 * edit);
    const at = dice.readUint16LE(3 + 4 * edit) % bytes.length;
    if (kind < 16) bytes.splice(at, 1 + (value % 4));
    else if (kind < 32) bytes.splice(at, 0, value);
    else if (kind < 144) bytes[at] ^= 1 << (value % 8);
    else bytes[at] = value;
  }
  return new Uint8Array(bytes);
}

test.each(seeds(1))("mutated bytes are refused cleanly or run contained (batch %i)", (batch) => {
  const original = wat(EVERY_SECTION);
  const tally = { refused: 0, ran: 0 };
  for (let i = 0; i < 4000; i++) {
    const bytes = mutate(original, `mutant ${batch} ${i}`);
    let module: MeteredModule;
    try {
      module = new MeteredModule(bytes);
    } catch (error) {
      expect(error, `mutant ${i}`).toBeInstanceOf(ModuleRefused);
      const isTrulyInvalid = !WebAssembly.validate(bytes) || error.message.includes("segment ends");
      if (error.code === "invalid") expect(isTrulyInvalid, `mutant ${i}`).toBe(true);
      tally.refused++;
      continue;
    }
    expect(WebAssembly.validate(bytes), `mutant ${i}`).toBe(true);
    // `run` throws on any error that is not an explained trap.
    const instance = module.instantiate(stubImports(module));
    for (const call of callsOf(module)) {
      const { params, results } = module.exports.get(call.name);
      const fitsNumbers = [...params, ...results].every(
        (type) => type !== "i64" && type !== "v128",
      );
      if (fitsNumbers) run(instance, { ...call, fuel: 20_000 });
    }
    tally.ran++;
  }
  expect(tally.refused).toBeGreaterThan(1000);
  expect(tally.ran).toBeGreaterThan(300);
});
