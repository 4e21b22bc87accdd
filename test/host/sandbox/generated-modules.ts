import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";

const WASM_OPT = createRequire(import.meta.url).resolve("binaryen/bin/wasm-opt");
const FEATURES = [
  "simd",
  "multivalue",
  "sign-ext",
  "mutable-globals",
  "nontrapping-float-to-int",
  "bulk-memory-opt",
];

/** The same bytes for the same seed. */
export function noise(seed: string, length: number) {
  return createHash("shake256", { outputLength: length }).update(seed).digest();
}

/**
 * A random module from binaryen's fuzzer, which always terminates and exports its `memory`. NaNs
 * are taken out, because there the sandbox differs on purpose.
 */
export function fuzzModule(seed: number, size = 30_000) {
  const folder = mkdtempSync(join(tmpdir(), "modyard-fuzz-"));
  const [input, initial, output] = ["noise", "initial.wat", "out.wasm"].map((name) =>
    join(folder, name),
  );
  try {
    writeFileSync(input, noise(`module ${seed}`, size));
    writeFileSync(initial, `(module (memory (export "memory") 16 16))`);
    const features = ["--mvp-features", ...FEATURES.map((feature) => `--enable-${feature}`)];
    const passes = ["--denan", "--legalize-and-prune-js-interface"];
    const fuzz = [input, "--translate-to-fuzz", `--initial-fuzz=${initial}`];
    execFileSync(process.execPath, [WASM_OPT, ...fuzz, ...features, ...passes, "-o", output]);
    return new Uint8Array(readFileSync(output));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const EVERY_SECTION = `(type $step (func (param i32) (result i32 f32)))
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

const asValue = (type: string, number: number) => (type === "i64" ? BigInt(number) : number);

/** Imports that return zero and report each call. */
export function stubImports(module, onCall = (_name: string, _args: unknown[]) => {}) {
  const imports = {};
  for (const { module: from, name, results } of module.imports) {
    imports[from] ??= {};
    imports[from][name] = (...args) => {
      onCall(name, args);
      const zeros = results.map((type) => asValue(type, 0));
      return zeros.length > 1 ? zeros : (zeros[0] ?? 0);
    };
  }
  return imports;
}

/** One call to each exported function. */
export function callsOf(module) {
  return [...module.exports]
    .filter(([, { kind }]) => kind === "function")
    .map(([name, { params }], i) => ({
      name,
      args: params.map((type, j) => asValue(type, i + j)),
    }));
}
