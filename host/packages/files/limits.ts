import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import { MB } from "../../../kernel/formats/limits.ts";

/** The size of a zip. */
export const MAX_ZIP_BYTES = 128 * MB;
/** All of one mod's files together, once unpacked. */
export const MAX_UNPACKED_BYTES = 256 * MB;
/** A zip of any size may unpack to this much. */
const ALWAYS_UNPACKED_BYTES = 64 * MB;
/**
 * Beyond that, how many times its own size. Deflate can reach 1,032; models and sounds stay under
 * 10.
 */
const MAX_EXPANSION = 100;
/** All of one mod's JSON together. Parsed, it can take twenty times the memory. */
const MAX_JSON_BYTES = 32 * MB;
export const MAX_MODULE_BYTES = 16 * MB;
export const MAX_FILES = 20_000;
/** Files, folders and litter together: macOS adds a shadow entry for each file that it zips. */
export const MAX_ENTRIES = 3 * MAX_FILES;
/** UTF-16 code units in a path inside a package. */
export const MAX_PATH_LENGTH = 200;

export function megabytes(bytes: number): string {
  return `${Math.ceil((10 * bytes) / MB) / 10} MB`;
}

export function tooManyFiles(location: string): InputError {
  const limit = withCommas(MAX_FILES);
  const message = `a mod may hold at most ${limit} files. Remove some, or split the mod.`;
  return new InputError([fileError(location, "too-many-files", message)]);
}

export function tooLargeUnpacked(location: string): InputError {
  const limit = megabytes(MAX_UNPACKED_BYTES);
  const message =
    `its files come to more than ${limit}, the limit for one mod. ` +
    "Shrink or remove some assets, or split the mod.";
  return new InputError([fileError(location, "too-large", message)]);
}

/** A false size shows only once that much is unpacked, so a small zip may not claim a huge one. */
export function limitExpansion(location: string, zipBytes: number, declaredBytes: number): void {
  if (declaredBytes <= Math.max(ALWAYS_UNPACKED_BYTES, MAX_EXPANSION * zipBytes)) return;
  const message =
    `its files come to ${megabytes(declaredBytes)} from a zip of ${megabytes(zipBytes)}. ` +
    `Past ${megabytes(ALWAYS_UNPACKED_BYTES)}, the limit is ${MAX_EXPANSION} times the zip's ` +
    "size. Shrink or remove the files that are mostly blank.";
  throw new InputError([fileError(location, "too-large", message)]);
}

/** Takes the sizes of the files that are about to be unpacked or parsed. */
export function limitJson(location: string, sizes: readonly number[]): void {
  const bytes = sizes.reduce((total, size) => total + size, 0);
  if (bytes <= MAX_JSON_BYTES) return;
  const message =
    `the mod's JSON files come to ${megabytes(bytes)}, ` +
    `and the limit is ${megabytes(MAX_JSON_BYTES)}. Remove some, or split the mod.`;
  throw new InputError([fileError(location || ".", "too-large", message)]);
}

export function fileTooLarge(file: string, bytes: number, maxBytes: number): InputError {
  const message =
    `this file is ${megabytes(bytes)}, and the limit is ${megabytes(maxBytes)}. ` +
    "Make it smaller, or split it.";
  return new InputError([fileError(file, "too-large", message)]);
}
