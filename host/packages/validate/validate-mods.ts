import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { Kind, ModManifest, WorldDocument } from "../../../kernel/formats/documents.ts";
import { isContentKind } from "../../../kernel/formats/kinds.ts";
import { expandRules, type Rating, ratingOfRules } from "../../../kernel/formats/rules.ts";
import { Catalogue, type CatalogueEntry } from "../catalogue/catalogue.ts";
import { checkShape } from "../documents/check-shape.ts";
import { diagnosticAt, type ParsedFile } from "../documents/parse.ts";
import { valueAt } from "../documents/pointer.ts";
import type { Conflict, VendorOrigins, Writers } from "./summaries.ts";

export interface ModContent {
  manifest: ParsedFile<ModManifest>;
  /** Parsed, with their shapes not yet checked. */
  documents: ParsedFile[];
  /** Every other path in the package. */
  assets: ReadonlySet<string>;
  official: boolean;
  /** The core names that it claims and was granted. */
  provides: string[];
}

export interface Validation {
  catalogue: Catalogue;
  diagnostics: Diagnostic[];
  rating: Rating;
  origins: VendorOrigins[];
  writers: Writers[];
  conflicts: Conflict[];
}

/** Checks a world's mods, given in load order with `core` first. */
export function validateMods(mods: ModContent[], world: ParsedFile<WorldDocument>): Validation {
  const diagnostics: Diagnostic[] = [];
  const entries: CatalogueEntry[] = [];
  for (const source of mods.flatMap(({ documents }) => documents)) {
    const kind = valueAt(source.value, "/kind");
    if (!isContentKind(kind)) {
      diagnostics.push(diagnosticAt(source, "/kind", "unknown-kind", "unknown kind."));
      continue;
    }
    const checked = checkShape(source, kind as Kind);
    diagnostics.push(...checked.diagnostics);
    const document = source.value as CatalogueEntry["document"];
    if (checked.document) entries.push({ document, source });
  }
  const loadOrder = mods.map(({ manifest }) => manifest.value.id);
  return {
    catalogue: new Catalogue(entries, loadOrder),
    diagnostics,
    rating: ratingOfRules(expandRules(world.value.components.rules)),
    origins: [],
    writers: [],
    conflicts: [],
  };
}
