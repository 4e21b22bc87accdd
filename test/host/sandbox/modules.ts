import createWabt from "wabt";
import { MeteredModule, ModuleRefused, rewrite } from "../../../host/sandbox/index.ts";

const wabt = await createWabt();

const EVERY_FEATURE = {
  exceptions: true,
  threads: true,
  tail_call: true,
  memory64: true,
  multi_memory: true,
  extended_const: true,
  relaxed_simd: true,
};

/** Assembles a module's fields without validating them. `padded` writes five-byte sizes. */
export function wat(fields: string, { padded = false } = {}) {
  const parsed = wabt.parseWat("test.wat", `(module ${fields})`, EVERY_FEATURE);
  parsed.resolveNames();
  const { buffer } = parsed.toBinary({ write_debug_names: true, canonicalize_lebs: !padded });
  parsed.destroy();
  return new Uint8Array(buffer);
}

export function instantiate(source: string | Uint8Array, { imports = {}, ...options } = {}) {
  const bytes = typeof source === "string" ? wat(source) : source;
  return new MeteredModule(bytes, options).instantiate(imports);
}

/** Calls the export `run` on a fresh budget. An error that is no trap is thrown on. */
export function run(instance, { fuel = 1_000_000, args = [], name = "run" } = {}) {
  instance.fuel = fuel;
  try {
    const result = instance.exports[name](...args);
    return { result, used: fuel - instance.fuel };
  } catch (error) {
    const trap = instance.explain(error);
    if (!trap) throw error;
    return { trap, used: fuel - instance.fuel };
  }
}

export function refusalOf(source: string | Uint8Array, options = {}) {
  const bytes = typeof source === "string" ? wat(source) : source;
  try {
    rewrite(bytes, options);
  } catch (error) {
    if (error instanceof ModuleRefused) return error;
    throw error;
  }
}
