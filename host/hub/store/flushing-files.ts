// PGlite starts PostgreSQL with fsync off, and its files ignore fsync anyway. These undo both, so
// that a commit outlasts a power cut.
import { fsyncSync } from "node:fs";
import { open, readdir } from "node:fs/promises";
import { join } from "node:path";
import { PGlite, type PGliteOptions } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

const FSYNC_OFF = "-F";
/** The default is fdatasync, which Emscripten passes to no file system. */
const LOG_BY_FSYNC = ["-c", "wal_sync_method=fsync"];

/** The part of Emscripten's NODEFS that is used here. */
interface NodeFiles {
  stream_ops: { fsync?(stream: { nfd: number; node: { mode: number } }): void };
  /** Turns Node's error into an errno for PostgreSQL. */
  tryFSOperation(operation: () => void): void;
}

/** Windows flushes only what is open for writing, which a folder cannot be. */
const FLUSHES_FOLDERS = process.platform !== "win32";

class FlushingFiles extends NodeFS {
  override async init(...args: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const { emscriptenOpts } = await super.init(...args);
    emscriptenOpts.preRun?.push(({ FS, NODEFS }) => {
      const files = NODEFS as unknown as NodeFiles;
      files.stream_ops.fsync = ({ nfd, node }) => {
        if (FLUSHES_FOLDERS || !FS.isDir(node.mode)) files.tryFSOperation(() => fsyncSync(nfd));
      };
    });
    return { emscriptenOpts };
  }
}

export function flushingOptions(folder: string): PGliteOptions {
  const usual = PGlite.defaultStartParams.filter((one) => one !== FSYNC_OFF);
  return { fs: new FlushingFiles(folder), startParams: [...usual, ...LOG_BY_FSYNC] };
}

async function flush(path: string, flags: "r" | "r+"): Promise<void> {
  const file = await open(path, flags);
  await file.sync().finally(() => file.close());
}

/** Its list of names, and not what they hold. */
export async function flushFolder(path: string): Promise<void> {
  if (FLUSHES_FOLDERS) await flush(path, "r");
}

/** For a new database, whose first files PGlite writes itself. */
export async function flushAllIn(folder: string): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  await Promise.all(files.map(({ name }) => flush(join(folder, name), "r+")));
  for (const entry of entries) if (entry.isDirectory()) await flushAllIn(join(folder, entry.name));
  await flushFolder(folder);
}
