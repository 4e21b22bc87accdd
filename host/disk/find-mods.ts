import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import { byCodeUnit } from "../../kernel/formats/names.ts";
import { MAX_ZIP_BYTES } from "../packages/files/limits.ts";
import { fileLabel, MANIFEST_FILE, type ModFiles } from "../packages/files/mod-files.ts";
import { isLitter } from "../packages/files/paths.ts";
import { type Shelf, stockShelf } from "../packages/mod/offer.ts";
import { zipFiles } from "../packages/zip/read-zip.ts";
import { accessing, type Place, readFile, statOf } from "./file-access.ts";
import { FolderFiles } from "./folder-files.ts";

export const MODS_FOLDER = "mods";

/** Unpacking a zip often leaves its folder inside another. */
function refuseWrapper({ path, label }: Place): void {
  if (existsSync(join(path, MANIFEST_FILE))) return;
  const names = accessing(label, "read", () => readdirSync(path)).filter((name) => !isLitter(name));
  if (names.length !== 1 || !existsSync(join(path, names[0], MANIFEST_FILE))) return;
  const message =
    `there is no manifest here, but there is one in "${names[0]}" inside it. ` +
    "Use that folder in place of this one.";
  throw new InputError([fileError(label, "no-manifest", message)]);
}

/** A mod's folder or zip. Diagnostics put `location` before the files in it. */
export function openModFiles(place: Place, location = place.label): ModFiles {
  if (!statOf(place)?.isDirectory()) {
    return zipFiles(place.label, readFile(place, MAX_ZIP_BYTES), location);
  }
  refuseWrapper(place);
  return new FolderFiles(place.path, location);
}

/** The folders and zips in a folder, by name. A link to either counts. */
export function findMods({ path, label }: Place, except?: string): Shelf {
  const entries = existsSync(path)
    ? accessing(label, "read", () => readdirSync(path, { withFileTypes: true }))
    : [];
  const places = entries
    .filter((entry) => !isLitter(entry.name) && (!entry.isFile() || /\.zip$/i.test(entry.name)))
    .map(({ name }) => ({ path: join(path, name), label: fileLabel(label, name.normalize("NFC")) }))
    .filter((place) => place.path !== except)
    .sort((a, b) => byCodeUnit(a.label, b.label));
  return stockShelf(places.map((place) => [place.label, () => openModFiles(place)]));
}
