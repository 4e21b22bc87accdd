// Every rule that spans documents, in one pass over a world's mods.
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { WorldDocument } from "../../../kernel/formats/documents.ts";
import type { Rating } from "../../../kernel/formats/rules.ts";
import type { Catalogue } from "../catalogue/catalogue.ts";
import type { ParsedFile } from "../documents/parse.ts";
import { checkClasses } from "./classes/check-classes.ts";
import { ClassTable } from "./classes/class-table.ts";
import { checkDialogue } from "./dialogue.ts";
import { leaveOutWhatIsAbsent } from "./documents/absence.ts";
import { checkAssets } from "./documents/assets.ts";
import { buildCatalogue } from "./documents/build-catalogue.ts";
import { readDefinitions } from "./documents/read-definitions.ts";
import { followReferences } from "./documents/references.ts";
import { checkManifests } from "./manifests.ts";
import { type ModContent, ModScope } from "./mod-scope.ts";
import { checkOrigins } from "./origins.ts";
import { checkOverlays } from "./overlays/check-overlays.ts";
import type { Surroundings } from "./overlays/site.ts";
import { checkRating } from "./rating.ts";
import { Report } from "./report.ts";
import { checkSchedule } from "./schedule.ts";
import type { Conflict, VendorOrigins, Writers } from "./summaries.ts";
import { checkOutsideTicks, checkSystem } from "./systems.ts";
import { viewOf } from "./view.ts";
import { checkVocabulary } from "./vocabulary.ts";
import { checkRules } from "./world.ts";

export type { ModContent };

export interface Validation {
  /** Without the files that have errors. */
  catalogue: Catalogue;
  diagnostics: Diagnostic[];
  rating: Rating;
  origins: VendorOrigins[];
  writers: Writers[];
  conflicts: Conflict[];
  surroundings: Surroundings;
}

/** Checks a world's mods, given in load order with `core` first. */
export function validateMods(
  contents: ModContent[],
  worldFile: ParsedFile<WorldDocument>,
): Validation {
  const report = new Report();
  const world = viewOf(worldFile, report);
  const loadOrder = contents.map(({ manifest }) => manifest.value.id);
  const loaded = new Set(loadOrder);
  const mods = contents.map((content) => new ModScope(content, loaded, report));

  const definitions = readDefinitions(mods, report);
  const links = followReferences(definitions);
  leaveOutWhatIsAbsent(links);
  definitions.all.forEach(checkAssets);

  const classes = new ClassTable(definitions);
  checkVocabulary(definitions);
  checkClasses(definitions, classes);
  for (const system of definitions.ofKind("system")) checkSystem(system, definitions);
  checkOutsideTicks(definitions.ofKind("system"));
  const writers = checkSchedule(definitions, classes);
  checkDialogue(definitions);
  const { conflicts, surroundings } = checkOverlays(world, mods, definitions, classes);
  const origins = checkOrigins(definitions, links);
  checkManifests(world, mods, definitions);
  checkRules(world, definitions, classes);
  const rating = checkRating(world, mods, definitions);

  const catalogue = buildCatalogue(definitions, loadOrder);
  const diagnostics = report.finish();
  return { catalogue, diagnostics, rating, origins, writers, conflicts, surroundings };
}
