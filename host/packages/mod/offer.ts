import { type Diagnostic, fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import type { ModManifest } from "../../../kernel/formats/documents.ts";
import { checkShape } from "../documents/check-shape.ts";
import { type Doubt, mend } from "../documents/mend.ts";
import { type ParsedFile, parseDocument } from "../documents/parse.ts";
import { fileLabel, MANIFEST_FILE, type ModFiles } from "../files/mod-files.ts";
import { foldCase } from "../files/paths.ts";
import { checkVersions } from "./versions.ts";

/** A release of a mod that is at hand. Only its manifest has been read. */
export interface Offer {
  files: ModFiles;
  manifest: ParsedFile<ModManifest>;
  manifestBytes: Uint8Array;
  /** Folders that the official bundle is built from may use its names without a signature. */
  officialSource?: boolean;
  /** Its manifest was faulty, and has been mended. It may be checked, but never loaded. */
  doubt?: Doubt;
}

/** A folder or zip whose manifest could not be read. */
export interface BrokenOffer {
  location: string;
  /** If the manifest says that much. */
  id?: string;
  diagnostics: readonly Diagnostic[];
  /** If it has a manifest at all. */
  files?: ModFiles;
  mended?: Offer;
}

/** The mods that a world may choose from, besides the bundle. */
export interface Shelf {
  offers: Offer[];
  broken: BrokenOffer[];
  /** Finishes the sentence "There is no such mod ...". */
  where: string;
  /** What to do about such a mod, if not to add its folder or zip there. */
  advice?: string;
  /** Whatever is passed over is then not worth a warning. */
  holdsUnrelated?: boolean;
}

const HUB_FOLDER = "hub/";

/** What diagnostics and locks call a mod that came from a hub. */
export function hubLocation(id: string): string {
  return HUB_FOLDER + id;
}

export function isFromHub(location: string): boolean {
  return location.startsWith(HUB_FOLDER);
}

/** A manifest without a content table belongs to a source; one with it, to a package. */
export function isSource({ manifest }: Offer): boolean {
  return manifest.value.content === undefined;
}

function readManifestBytes(files: ModFiles): Uint8Array {
  const found = files.select((path) => foldCase(path) === MANIFEST_FILE);
  const bytes = found.get(MANIFEST_FILE);
  if (bytes) return bytes;
  const [misspelt] = found.keys();
  const message = misspelt
    ? `the manifest is spelt "${misspelt}". Rename it "${MANIFEST_FILE}".`
    : "there is no manifest, so this is not a mod. " +
      "Name the folder that holds mod.json, or start one with `modyard new`.";
  const file = fileLabel(files.location, misspelt ?? MANIFEST_FILE);
  throw new InputError([fileError(file, "no-manifest", message)]);
}

const STAND_INS: Partial<ModManifest> = {
  version: "0.0.0",
  title: "?",
  authors: ["?"],
  license: "?",
  engine: "*",
  role: "always",
};

function mendOffer(
  unread: Omit<Offer, "manifest">,
  parsed: ParsedFile,
  faults: readonly Diagnostic[],
): Offer | undefined {
  const mended = mend(parsed, "mod", faults, STAND_INS);
  return mended && { ...unread, manifest: mended.document, doubt: mended.doubt };
}

function readOffer(files: ModFiles): Offer | BrokenOffer {
  const { location } = files;
  const manifestBytes = readManifestBytes(files);
  const { parsed, diagnostics } = parseDocument(fileLabel(location, MANIFEST_FILE), manifestBytes);
  if (!parsed) return { location, diagnostics, files };
  const shape = checkShape(parsed, "mod");
  const manifest = shape.document;
  const problems = [...diagnostics, ...(manifest ? checkVersions(manifest) : shape.diagnostics)];
  if (manifest && problems.length === 0) return { files, manifest, manifestBytes };
  const { id } = Object(parsed.value);
  // Ranges are read only in a manifest of the right shape.
  const shaped = manifest ?? mendOffer({ files, manifestBytes }, parsed, problems)?.manifest;
  if (shaped && !manifest) problems.push(...checkVersions(shaped));
  return {
    location,
    id: typeof id === "string" ? id : undefined,
    diagnostics: problems,
    files,
    mended: mendOffer({ files, manifestBytes }, parsed, problems),
  };
}

/** Throws InputError. */
export function openOffer(files: ModFiles): Offer {
  const offer = readOffer(files);
  if ("diagnostics" in offer) throw new InputError(offer.diagnostics);
  return offer;
}

/** Opens each mod, so that one that is broken does not hide the others. */
export function stockShelf(mods: Iterable<[location: string, open: () => ModFiles]>): Shelf {
  const shelf: Shelf = { offers: [], broken: [], where: "in the mods folder beside the world" };
  for (const [location, open] of mods) {
    try {
      const offer = readOffer(open());
      if ("diagnostics" in offer) shelf.broken.push(offer);
      else shelf.offers.push(offer);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      shelf.broken.push({ location, diagnostics: error.diagnostics });
    }
  }
  return shelf;
}
