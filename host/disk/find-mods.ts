import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { byCodeUnit } from "../../kernel/formats/names.ts";
import { MAX_ZIP_BYTES } from "../packages/files/limits.ts";
import { fileLabel, type ModFiles } from "../packages/files/mod-files.ts";
import { isLitter } from "../packages/files/paths.ts";
import { type Shelf, stockShelf } from "../packages/mod/offer.ts";
import { zipFiles } from "../packages/zip/read-zip.ts";
import { accessing, type Place, readFile, statOf } from "./file-access.ts";
import { FolderFiles } from "./folder-files.ts";

export const MODS_FOLDER = "mods";

/** A mod's folder or zip. Diagnostics put `location` before the files in it. */
export function openModFiles(place: Place, location = place.label): ModFiles {
  if (statOf(place)?.isDirectory()) return new FolderFiles(place.path, location);
  return zipFiles(place.label, readFile(place, MAX_ZIP_BYTES), location);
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
