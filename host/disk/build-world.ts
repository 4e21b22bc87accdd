import { type Diagnostic, InputError } from "../../kernel/formats/diagnostic.ts";
import type { ModManifest } from "../../kernel/formats/documents.ts";
import type { Catalogue } from "../packages/catalogue/catalogue.ts";
import { fileLabel } from "../packages/files/mod-files.ts";
import { needsCompiling } from "../packages/mod/code.ts";
import { Problems } from "../packages/problems.ts";
import { activate, type LoadedWorld } from "../packages/world/activate.ts";
import type { WorldInput } from "../packages/world/choose-mods.ts";
import { planWorld } from "../packages/world/plan-world.ts";
import { FolderFiles } from "./folder-files.ts";

export interface BuildOptions {
  /** With false, `compile` is skipped, and a source that was never built has no code. */
  build?: boolean;
  /**
   * Compiles one source: writes build/ID.wasm and its .map, and returns warnings or throws
   * InputError, with files relative to `folder`.
   */
  compile?: (source: {
    folder: string;
    manifest: ModManifest;
    catalogue: Catalogue;
  }) => Promise<Diagnostic[] | undefined>;
}

/** Loads a world, compiling its source folders once their documents are known to be valid. */
export async function buildWorld(
  input: WorldInput,
  { build = true, compile }: BuildOptions,
): Promise<LoadedWorld> {
  const plan = planWorld(input);
  const { catalogue } = plan.validation;
  const problems = new Problems();
  problems.add(plan.warnings);
  for (const { files, manifest } of build ? plan.mods.filter(needsCompiling) : []) {
    if (!(files instanceof FolderFiles)) continue;
    const relabel = (one: Diagnostic): Diagnostic => ({
      ...one,
      file: fileLabel(files.location, one.file),
    });
    try {
      const warnings = await compile?.({
        folder: files.folder,
        manifest: manifest.value,
        catalogue,
      });
      problems.add(warnings?.map(relabel) ?? []);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.add(error.diagnostics.map(relabel));
    }
  }
  problems.stopOnError();
  return activate({ ...plan, warnings: problems.diagnostics }, { allowUnbuilt: !build });
}
