import { Catalogue, type CatalogueEntry } from "../../catalogue/catalogue.ts";
import type { ParsedFile } from "../../documents/parse.ts";
import { without } from "./absence.ts";
import type { Definitions } from "./definitions.ts";

/** The catalogue of the files that have no errors, less what needs an absent optional mod. */
export function buildCatalogue(definitions: Definitions, loadOrder: readonly string[]): Catalogue {
  const packs = new Map<ParsedFile, Set<string>>();
  for (const { file, dropped } of definitions.ofKind("dialogue-pack")) {
    packs.set(file.source, dropped);
  }
  for (const { file, pointer, leftOut } of definitions.all) {
    if (leftOut) packs.get(file.source)?.add(pointer);
  }

  const entries: CatalogueEntry[] = [];
  for (const { file, value, leftOut, dropped } of definitions.all) {
    if (leftOut || file.report.hasErrorsIn(file.source)) continue;
    const document = dropped.size > 0 ? without(value, dropped) : value;
    entries.push({ document: document as CatalogueEntry["document"], source: file.source });
  }
  return new Catalogue(entries, loadOrder);
}
