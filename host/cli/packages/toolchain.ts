// The compiler and the sandbox, loaded only for mods that have code.
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { BuildOptions } from "../../disk/build-world.ts";
import { Problems } from "../../packages/problems.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";

export const compileLazily: NonNullable<BuildOptions["compile"]> = async (source) => {
  const { compileSource } = await import("../../../sdk/compiler/compile-source.ts");
  return compileSource(source);
};

/** Throws InputError if the sandbox would refuse a module. Otherwise returns all the warnings. */
export async function requireSoundCode({ modSet, warnings }: LoadedWorld): Promise<Diagnostic[]> {
  const problems = new Problems();
  problems.add(warnings);
  if (modSet.mods.some(({ code }) => code)) {
    const { checkCode } = await import("../../runtime/check-code.ts");
    problems.add(checkCode(modSet));
  }
  problems.stopOnError();
  return problems.diagnostics;
}
