// Everything that can be known about a world before its sources are compiled.

import { type Diagnostic, InputError } from "../../../kernel/formats/diagnostic.ts";
import type { ModManifest } from "../../../kernel/formats/documents.ts";
import { CORE_MOD } from "../../../kernel/formats/names.ts";
import type { Bundle } from "../bundle.ts";
import { didYouMean } from "../documents/nearest.ts";
import { diagnosticAt } from "../documents/parse.ts";
import type { Mod } from "../mod/mod.ts";
import type { Offer } from "../mod/offer.ts";
import { readMod } from "../mod/read-mod.ts";
import { Problems } from "../problems.ts";
import { type Validation, validateMods } from "../validate/validate-mods.ts";
import { type BaseFiles, readBaseFiles } from "./base-files.ts";
import { checkBudgets } from "./budgets.ts";
import { checkAnyway } from "./check-anyway.ts";
import { chooseMods, type WorldInput } from "./choose-mods.ts";
import { checkGrants } from "./grants.ts";
import { contentOf } from "./mod-content.ts";
import { checkSettings } from "./settings.ts";
import { checkVerdicts, type Verdicts } from "./verdicts.ts";
import type { WorldFile } from "./world-file.ts";

/** The keys of a world that hold something for each mod. */
export const MOD_TABLES = ["grants", "limits", "settings"] as const;

export interface WorldPlan {
  world: WorldFile;
  bundle: Bundle;
  verdicts?: Verdicts;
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

function checkGamemode(world: WorldFile, loaded: readonly ModManifest[]): Diagnostic[] {
  const { gamemode } = world.value;
  const ids = loaded.filter(({ role }) => role === "gamemode").map(({ id }) => id);
  if (gamemode === undefined || ids.includes(gamemode)) return [];
  const message = loaded.some(({ id }) => id === gamemode)
    ? `"${gamemode}" is not a gamemode: its "role" is "always". Remove this key.`
    : `the world does not load "${gamemode}".${didYouMean(gamemode, ids) || ' Add it to "mods".'}`;
  return [diagnosticAt(world, "/gamemode", "not-a-gamemode", message)];
}

function checkEngine(world: WorldFile, { engine }: Bundle): Diagnostic[] {
  const wanted = world.value.engine ?? engine;
  if (wanted === engine) return [];
  const message =
    `the world needs exactly Modyard ${wanted}, and this is ${engine}. ` +
    'Use that version, or change or remove "engine".';
  return [diagnosticAt(world, "/engine", "wrong-engine", message)];
}

function chooseOrCheckAnyway(input: WorldInput, problems: Problems): Offer[] {
  try {
    return chooseMods(input, problems);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError([...error.diagnostics, ...checkAnyway(input)]);
  }
}

/** Resolves, reads and validates a world's mods. Throws InputError with every diagnostic. */
export function planWorld(input: WorldInput): WorldPlan {
  const { world, bundle, verdicts } = input;
  const problems = new Problems();
  const offers = chooseOrCheckAnyway(input, problems);
  const manifests = offers.map(({ manifest }) => manifest);
  problems.add(checkEngine(world, bundle));
  problems.add(checkModTables(world, new Set(manifests.map(({ value }) => value.id))));
  problems.add(
    checkGamemode(
      world,
      manifests.map(({ value }) => value),
    ),
  );
  problems.add(checkGrants(world, manifests));
  problems.add(checkBudgets(world, manifests));
  problems.add(manifests.flatMap(({ value }) => checkSettings(world, value)));

  const baseFiles = readBaseFiles(input, problems);
  const readings = offers.flatMap((offer) => problems.attempt(() => readMod(offer)) ?? []);
  for (const { mod, diagnostics } of readings) {
    problems.add([...diagnostics, ...bundle.checkSigned(mod)]);
  }
  const mods = readings.map(({ mod }) => mod);
  problems.add(checkVerdicts(input, mods));
  // The validator passes over references to an unread mod, unless they are the world's or to core.
  const hasAll = readings.length === offers.length;
  if (!hasAll && readings[0]?.mod.manifest.value.id !== CORE_MOD) problems.stopOnError();

  const validation = validateMods(
    readings.map((reading) => contentOf(reading, input)),
    world,
  );
  problems.add(validation.diagnostics.filter(({ file }) => hasAll || file !== world.file));
  problems.stopOnError();
  return { world, bundle, verdicts, mods, baseFiles, validation, warnings: problems.diagnostics };
}
