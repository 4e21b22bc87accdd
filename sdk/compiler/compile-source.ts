import { realpathSync } from "node:fs";
import { join } from "node:path";
import type { Place } from "../../host/disk/file-access.ts";
import { VERSION } from "../../host/disk/version.ts";
import { writeFiles } from "../../host/disk/write-files.ts";
import type { Catalogue } from "../../host/packages/catalogue/catalogue.ts";
import { type Diagnostic, InputError } from "../../kernel/formats/diagnostic.ts";
import type { ModManifest } from "../../kernel/formats/documents.ts";
import { type BuildRecord, currentRecord, RECORD_FILE } from "./build-record.ts";
import { accessorsText, GENERATED_FILE } from "./generate/accessors.ts";
import { type CodePlan, planCode } from "./generate/plan.ts";
import { withOptionalMods } from "./optional-mods.ts";
import { digestOf, readSource, SourceFiles } from "./source-files.ts";

export interface ModSource {
  folder: string;
  manifest: ModManifest;
  /** Holds the mod's documents and its dependencies', all valid. */
  catalogue: Catalogue;
}

function placeIn(folder: string, path: string): Place {
  return { path: join(folder, path), label: path };
}

/** Brings `assembly/generated.ts` up to date with the mod's documents. */
export function writeAccessors({ folder, manifest, catalogue }: ModSource): CodePlan {
  const plan = planCode(manifest, catalogue);
  const text = accessorsText(plan, manifest.id);
  const place = placeIn(folder, GENERATED_FILE);
  if (readSource(place.path, place.label) !== text) writeFiles([[place, text]]);
  return plan;
}

async function compile(source: ModSource): Promise<Diagnostic[]> {
  const { folder, manifest } = source;
  const { systems } = writeAccessors(source);
  const key = digestOf(JSON.stringify([VERSION, systems.map(({ document }) => document)]));
  const current = currentRecord(folder, key);
  if (current) return current.warnings;

  const { assemble } = await import("./assemble.ts");
  const files = new SourceFiles(folder);
  const { wasm, sourceMap, warnings } = assemble(files, systems);
  const outputs: [string, Uint8Array | string][] = [
    [`build/${manifest.id}.wasm`, wasm],
    [`build/${manifest.id}.wasm.map`, sourceMap],
  ];
  const record: BuildRecord = {
    key,
    sources: [...files.consulted],
    outputs: outputs.map(([path, content]) => [path, digestOf(content)]),
    warnings,
  };
  outputs.push([RECORD_FILE, JSON.stringify(record)]);
  writeFiles(outputs.map(([path, content]) => [placeIn(folder, path), content]));
  return warnings;
}

/**
 * Writes `build/ID.wasm` and its source map, unless they are current, and returns any warnings.
 * The same source gives the same bytes. Throws InputError.
 */
export async function compileSource(source: ModSource): Promise<Diagnostic[]> {
  const { manifest } = source;
  // As in Node, imports are found from where the mod is, not from a link to it.
  const folder = realpathSync(source.folder);
  const { catalogue, missing } = await withOptionalMods(
    [source.folder, folder],
    manifest,
    source.catalogue,
  );
  try {
    return await compile({ folder, manifest, catalogue });
  } catch (error) {
    throw error instanceof InputError ? new InputError([...missing, ...error.diagnostics]) : error;
  }
}
