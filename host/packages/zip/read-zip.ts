import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import {
  fileTooLarge,
  limitExpansion,
  limitJson,
  MAX_FILES,
  MAX_PATH_LENGTH,
  MAX_UNPACKED_BYTES,
  MAX_ZIP_BYTES,
  tooLargeUnpacked,
  tooManyFiles,
} from "../files/limits.ts";
import { isSelected, MANIFEST_FILE, type ModFiles, sortedFiles } from "../files/mod-files.ts";
import {
  duplicatePath,
  foldCase,
  isJson,
  isLitter,
  leavesPackage,
  linkRefused,
} from "../files/paths.ts";
import { readDirectory, type ZipEntry } from "./directory.ts";
import { unpackEntry } from "./unpack-entry.ts";

// Leaves room for wrapper folders, and bounds the work of walking a path folder by folder.
const MAX_NAME_LENGTH = 2 * MAX_PATH_LENGTH;

/** Windows PowerShell writes backslashes, macOS decomposes accents, and tar starts with "./". */
function plainPath(name: string): string {
  return name
    .replaceAll("\\", "/")
    .replace(/^(?:\.\/)+/, "")
    .normalize("NFC");
}

/** The folder that holds the outermost manifest: empty, or ending in a slash. */
function findWrapper(location: string, paths: string[]): string {
  const folders = paths
    .filter((path) => foldCase(path.slice(path.lastIndexOf("/") + 1)) === MANIFEST_FILE)
    .map((path) => path.slice(0, -MANIFEST_FILE.length))
    .sort((a, b) => a.length - b.length);
  const [wrapper = ""] = folders;
  const rival = folders.find((folder) => !folder.startsWith(wrapper));
  if (rival === undefined) return wrapper;
  const message =
    `the zip holds several mods, in "${wrapper}" and "${rival}". ` +
    "Unpack it, or zip each mod by itself.";
  throw new InputError([fileError(location, "several-mods", message)]);
}

function indexFiles(location: string, bytes: Uint8Array): Map<string, ZipEntry> {
  const entries = readDirectory(location, bytes).map((entry) => ({
    ...entry,
    name: plainPath(entry.name),
  }));
  const escaping = entries.find(({ name }) => leavesPackage(name));
  if (escaping) {
    const message =
      `the path "${escaping.name}" leads outside the mod. ` +
      "Zip the mod from inside its folder, or use `modyard pack`.";
    throw new InputError([fileError(location, "bad-path", message)]);
  }

  const files = entries.filter(({ name }) => name !== "" && !name.endsWith("/") && !isLitter(name));
  if (files.some(({ name }) => name.length > MAX_NAME_LENGTH)) {
    const message = `a path in the zip is far longer than the ${MAX_PATH_LENGTH} characters allowed. Shorten it.`;
    throw new InputError([fileError(location, "bad-path", message)]);
  }
  if (files.length > MAX_FILES) throw tooManyFiles(location);
  const declaredBytes = files.reduce((total, { size }) => total + size, 0);
  if (declaredBytes > MAX_UNPACKED_BYTES) throw tooLargeUnpacked(location);
  limitExpansion(location, bytes.length, declaredBytes);

  const names = files.map(({ name }) => name);
  const wrapper = findWrapper(location, names);
  const byPath = new Map<string, ZipEntry>();
  for (const entry of files.filter(({ name }) => name.startsWith(wrapper))) {
    const path = entry.name.slice(wrapper.length);
    if (byPath.has(path)) throw new InputError([duplicatePath(location, path)]);
    byPath.set(path, entry);
  }
  return sortedFiles(byPath);
}

/**
 * Opens a zip from any ordinary tool as a mod's files. Diagnostics call the zip itself `name`, and
 * put `location` before the files in it. Throws InputError.
 */
export function zipFiles(name: string, bytes: Uint8Array, location = name): ModFiles {
  if (bytes.length > MAX_ZIP_BYTES) throw fileTooLarge(name, bytes.length, MAX_ZIP_BYTES);
  const entries = indexFiles(name, bytes);
  return {
    location,
    select(wanted) {
      const selected = [...entries].filter(([path]) => isSelected(path, wanted));
      const jsonSizes = selected.flatMap(([path, { size }]) => (isJson(path) ? size : []));
      limitJson(name, jsonSizes);
      const files = new Map<string, Uint8Array>();
      for (const [path, entry] of selected) {
        if (entry.isLink) throw new InputError([linkRefused(location, path)]);
        files.set(path, unpackEntry(name, entry));
      }
      return files;
    },
  };
}
