import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import {
  MAX_ENTRIES,
  MAX_FILES,
  MAX_UNPACKED_BYTES,
  tooLargeUnpacked,
  tooManyFiles,
} from "../packages/files/limits.ts";
import {
  type FileSet,
  fileLabel,
  type ModFiles,
  sortedFiles,
} from "../packages/files/mod-files.ts";
import { duplicatePath, isLitter, linkRefused, pathProblem } from "../packages/files/paths.ts";
import { accessing } from "./file-access.ts";

/** A mod's files in a folder. */
export class FolderFiles implements ModFiles {
  readonly folder: string;
  readonly location: string;

  constructor(folder: string, location: string) {
    this.folder = folder;
    this.location = location;
  }

  select(wanted: (path: string) => boolean): FileSet {
    const files = new Map<string, Uint8Array>();
    for (const [path, onDisk] of sortedFiles(this.#list(wanted))) {
      const bytes = this.#reading(path, () => readFileSync(onDisk));
      files.set(path, bytes);
    }
    return files;
  }

  #label(path: string): string {
    return path === "" ? this.location || "." : fileLabel(this.location, path);
  }

  #reading<T>(path: string, action: () => T): T {
    return accessing(this.#label(path), "read", action);
  }

  /** Where each file is on disk, by path. The limits are checked before anything is read. */
  #list(wanted: (path: string) => boolean): Map<string, string> {
    const files = new Map<string, string>();
    const folders = [{ path: "", onDisk: this.folder }];
    let totalBytes = 0;
    for (const folder of folders) {
      for (const name of this.#reading(folder.path, () => readdirSync(folder.onDisk).sort())) {
        const path = fileLabel(folder.path, name.normalize("NFC"));
        if (isLitter(path) || !wanted(path)) continue;
        const onDisk = join(folder.onDisk, name);
        const stats = this.#inspect(path, onDisk);
        if (files.has(path)) throw new InputError([duplicatePath(this.location, path)]);
        if (stats.isDirectory()) folders.push({ path, onDisk });
        else files.set(path, onDisk);

        totalBytes += stats.isFile() ? stats.size : 0;
        if (totalBytes > MAX_UNPACKED_BYTES) throw tooLargeUnpacked(this.#label(""));
        if (files.size > MAX_FILES || folders.length > MAX_ENTRIES) {
          throw tooManyFiles(this.#label(""));
        }
      }
    }
    return files;
  }

  #inspect(path: string, onDisk: string) {
    // A name that is not UTF-8 cannot be opened by the string that stands for it.
    const problem = path.includes("\ufffd") && pathProblem(path);
    if (problem) throw new InputError([fileError(this.#label(path), "bad-path", problem)]);
    const stats = this.#reading(path, () => lstatSync(onDisk));
    if (stats.isSymbolicLink()) throw new InputError([linkRefused(this.location, path)]);
    if (stats.isFile() || stats.isDirectory()) return stats;
    const message =
      "this is a pipe, socket or device, and a mod may hold only real files. Remove it.";
    throw new InputError([fileError(this.#label(path), "not-a-file", message)]);
  }
}
