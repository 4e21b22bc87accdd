// Writes files so that a failure or a kill leaves each as it was, or whole.
import { randomUUID } from "node:crypto";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import { accessing, type Place, statOf } from "./file-access.ts";

interface Staged extends Place {
  temporary: string;
}

/** Long enough that no process can still be writing it. */
const ABANDONED_MS = 10 * 60 * 1000;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

function temporaryPrefixOf(path: string): string {
  return `.${basename(path).slice(0, 100)}.`;
}

/** Removes the half-written files that killed processes have left beside a place. */
export function removeAbandoned({ path, label }: Place): void {
  const folder = dirname(path);
  const prefix = temporaryPrefixOf(path);
  accessing(label, "write", () => {
    for (const name of existsSync(folder) ? readdirSync(folder) : []) {
      if (!name.startsWith(prefix) || !UUID.test(name.slice(prefix.length))) continue;
      const stats = statSync(join(folder, name), { throwIfNoEntry: false });
      if (stats && Date.now() - stats.mtimeMs > ABANDONED_MS) rmSync(join(folder, name));
    }
  });
}

/** Undefined if nothing is there. Throws InputError for anything but a file. */
export function replaceableAt(place: Place): Stats | undefined {
  const stats = statOf(place);
  if (!stats || stats.isFile()) return stats;
  const message = "cannot write this: it is not a file.";
  throw new InputError([fileError(place.label, "cannot-write", message)]);
}

function stage({ path, label }: Place, content: Uint8Array | string, staged: Staged[]): void {
  const stats = replaceableAt({ path, label });
  accessing(label, "write", () => {
    // A link stays a link, and the file keeps its mode.
    const real = existsSync(path) ? realpathSync(path) : path;
    mkdirSync(dirname(real), { recursive: true });
    const temporary = join(dirname(real), temporaryPrefixOf(real) + randomUUID());
    staged.push({ path: real, label, temporary });
    writeFileSync(temporary, content, { flush: true, mode: stats?.mode });
    if (stats) chmodSync(temporary, stats.mode);
  });
}

/**
 * Writes every file or none. Each is written whole beside its place before any is renamed into
 * it, and if a later rename fails the earlier files are put back.
 */
export function writeFiles(files: [Place, Uint8Array | string][]): void {
  const staged: Staged[] = [];
  const undo: (() => void)[] = [];
  try {
    for (const [place, content] of files) stage(place, content, staged);
    for (const { path, label, temporary } of staged) {
      accessing(label, "write", () => {
        const before = staged.length > 1 && existsSync(path) ? readFileSync(path) : undefined;
        renameSync(temporary, path);
        undo.push(() => (before ? writeFileSync(path, before) : rmSync(path)));
      });
    }
  } catch (error) {
    for (const restore of undo) restore();
    throw error;
  } finally {
    for (const { temporary } of staged) if (existsSync(temporary)) rmSync(temporary);
  }
}
