import { byCodeUnit } from "../../../kernel/formats/names.ts";

export const MANIFEST_FILE = "mod.json";
export const SIGNATURE_FILE = "mod.sig";

/** Bytes by path. A path is relative to the mod, in Unicode's form NFC, with forward slashes. */
export type FileSet = ReadonlyMap<string, Uint8Array>;

/**
 * One mod's files, in a folder, a zip or memory. Nothing is read until it is selected, so a mod
 * that a world does not use costs only its manifest.
 */
export interface ModFiles {
  /** What diagnostics call the mod, such as `mods/tiny`; empty for a folder that was named. */
  readonly location: string;
  /**
   * The files for which `wanted` holds, sorted by path. It is asked about each folder too, and one
   * that it turns down is not entered. Throws InputError.
   */
  select(wanted: (path: string) => boolean): FileSet;
}

/** What diagnostics call a file of a mod. */
export function fileLabel(location: string, path: string): string {
  return location === "" ? path : `${location}/${path}`;
}

/** Whether `wanted` holds for a path and for each folder above it. */
export function isSelected(path: string, wanted: (path: string) => boolean): boolean {
  for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1)) {
    if (!wanted(path.slice(0, slash))) return false;
  }
  return wanted(path);
}

export function sortedFiles<T>(files: Iterable<[string, T]>): Map<string, T> {
  return new Map([...files].sort(([a], [b]) => byCodeUnit(a, b)));
}

/** A mod held in memory. Text is stored as UTF-8. */
export function memoryFiles(
  location: string,
  contents: Iterable<[string, Uint8Array | string]>,
): ModFiles {
  const encoder = new TextEncoder();
  const files = [...sortedFiles(contents)].map(([path, content]): [string, Uint8Array] => [
    path,
    typeof content === "string" ? encoder.encode(content) : content,
  ]);
  return {
    location,
    select: (wanted) => new Map(files.filter(([path]) => isSelected(path, wanted))),
  };
}
