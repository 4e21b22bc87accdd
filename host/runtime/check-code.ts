import { type Diagnostic, fileError } from "../../kernel/formats/diagnostic.ts";
import { MB } from "../../kernel/formats/limits.ts";
import { checkModule } from "../api/abi/check-module.ts";
import type { ActiveMod, ModCode, ModSet } from "../packages/mod-set.ts";
import { MeteredModule, ModuleRefused, type RewriteOptions } from "../sandbox/index.ts";

/** Every world that runs one mod set shares its compiled modules. */
const compiled = new WeakMap<ActiveMod, MeteredModule>();

export function sandboxOptionsOf({ limits }: ActiveMod): RewriteOptions {
  return { maxMemoryBytes: limits.memMB * MB };
}

/** Throws `ModuleRefused`, unless `checkCode` has passed the mod. */
export function moduleOf(mod: ActiveMod, code: ModCode): MeteredModule {
  const module = compiled.get(mod) ?? new MeteredModule(code.bytes, sandboxOptionsOf(mod));
  compiled.set(mod, module);
  return module;
}

function checkMod(mod: ActiveMod, code: ModCode): Diagnostic[] {
  const refusal = (problem: { code: string; message: string }): Diagnostic =>
    fileError(code.file, problem.code, `${mod.id} cannot be loaded: ${problem.message}`);
  try {
    return checkModule(moduleOf(mod, code), mod.capabilities).map(refusal);
  } catch (error) {
    if (!(error instanceof ModuleRefused)) throw error;
    return [refusal({ code: `wasm-${error.code}`, message: error.message })];
  }
}

/** Checks that the sandbox accepts each module, and that it imports only what its mod may use. */
export function checkCode({ mods }: ModSet): Diagnostic[] {
  return mods.flatMap((mod) => (mod.code ? checkMod(mod, mod.code) : []));
}
