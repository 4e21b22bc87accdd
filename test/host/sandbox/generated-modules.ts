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

/** Imports that return zero and report each call. */
export function stubImports(module, onCall = (_name: string, _args: unknown[]) => {}) {
  const imports = {};
  for (const { module: from, name, results } of module.imports) {
    imports[from] ??= {};
    imports[from][name] = (...args) => {
      onCall(name, args);
      return results[0] === "i64" ? 0n : 0;
    };
  }
  return imports;
}

/** One call to each exported function. */
export function callsOf(module) {
  return [...module.exports]
    .filter(([, { kind }]) => kind === "function")
    .map(([name, { params }], i) => ({ name, args: params.map((_, j) => i + j) }));
}
