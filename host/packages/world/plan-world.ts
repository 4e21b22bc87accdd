// Everything that can be known about a world before its sources are compiled.
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { Bundle } from "../bundle.ts";
import { didYouMean } from "../documents/nearest.ts";
import { diagnosticAt } from "../documents/parse.ts";
import type { Mod, ModReading } from "../mod/mod.ts";
import { readMod } from "../mod/read-mod.ts";
import { Problems } from "../problems.ts";
import { type ModContent, type Validation, validateMods } from "../validate/validate-mods.ts";
import { type BaseFiles, readBaseFiles } from "./base-files.ts";
import { checkBudgets } from "./budgets.ts";
import { chooseMods, type WorldInput } from "./choose-mods.ts";
import { checkGrants, grantedProvides } from "./grants.ts";
import { checkSettings } from "./settings.ts";
import type { WorldFile } from "./world-file.ts";

/** The keys of a world that hold something for each mod. */
export const MOD_TABLES = ["grants", "limits", "settings"] as const;

export interface WorldPlan {
  world: WorldFile;
  bundle: Bundle;
  /** In load order. */
  mods: Mod[];
  baseFiles: BaseFiles;
  validation: Validation;
  warnings: Diagnostic[];
}

function checkModTables(world: WorldFile, loaded: ReadonlySet<string>): Diagnostic[] {
  return MOD_TABLES.flatMap((table) =>
    Object.keys(world.value[table] ?? {})
      .filter((id) => !loaded.has(id))
      .map((id) => {
        const message = `the world does not load "${id}", so its ${table} do nothing.${didYouMean(id, loaded)}`;
        return diagnosticAt(world, `/${table}/${id}`, "mod-not-loaded", message, "warning");
      }),
  );
}

function checkEngine(world: WorldFile, { engine }: Bundle): Diagnostic[] {
  const wanted = world.value.engine ?? engine;
  if (wanted === engine) return [];
  const message = `the world needs exactly Modyard ${wanted}, and this is ${engine}. Use that version, or change or remove "engine".`;
  return [diagnosticAt(world, "/engine", "wrong-engine", message)];
}

function contentOf({ mod, diagnostics }: ModReading, { world, bundle }: WorldInput): ModContent {
  const read = new Set([...mod.documents.values()].map(({ file }) => file));
  const broken = diagnostics.filter(({ severity }) => severity === "error").map(({ file }) => file);
  return {
    manifest: mod.manifest,
    documents: [...mod.documents.values()],
    assets: new Set([...mod.content.keys()].filter((path) => !mod.documents.has(path))),
    unreadable: [...new Set(broken)].filter((file) => file.endsWith(".json") && !read.has(file)),
    official: mod.officialSource ?? bundle.isOfficial(mod),
    provides: grantedProvides(world.value, mod.manifest.value),
  };
}

/** Resolves, reads and validates a world's mods. Throws InputError with every diagnostic. */
export function planWorld(input: WorldInput): WorldPlan {
  const { world, bundle } = input;
  const problems = new Problems();
  const offers = chooseMods(input, problems);
  const manifests = offers.map(({ manifest }) => manifest);
  problems.add(checkEngine(world, bundle));
  problems.add(checkModTables(world, new Set(manifests.map(({ value }) => value.id))));
  problems.add(checkGrants(world, manifests));
  problems.add(checkBudgets(world, manifests));
  problems.add(manifests.flatMap(({ value }) => checkSettings(world, value)));

  const baseFiles = readBaseFiles(input, problems);
  const readings = offers.flatMap((offer) => problems.attempt(() => readMod(offer)) ?? []);
  for (const { mod, diagnostics } of readings)
    problems.add([...diagnostics, ...bundle.checkSigned(mod)]);
  // Without one of the mods, every reference to it would be reported too.
  if (readings.length < offers.length) problems.stopOnError();

  const mods = readings.map(({ mod }) => mod);
  const validation = validateMods(
    readings.map((reading) => contentOf(reading, input)),
    world,
  );
  problems.add(validation.diagnostics);
  problems.stopOnError();
  return { world, bundle, mods, baseFiles, validation, warnings: problems.diagnostics };
}
