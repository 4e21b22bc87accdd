import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { PGlite, type Transaction } from "@electric-sql/pglite";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { accessing, type Place } from "../../disk/file-access.ts";
import { lockFolder } from "../../disk/folder-lock.ts";
import { type Log, logError } from "../log.ts";
import type { Database, Sql } from "./database.ts";
import { flushAllIn, flushFolder, flushingOptions } from "./flushing-files.ts";

/**
 * PostgreSQL opens only its own major version's files. So PGlite is pinned, and whoever moves it to
 * another major must also copy the rows of folders that have this one.
 */
const EMBEDDED_MAJOR = "19";

const UPKEEP_MS = 5 * 60 * 1000;

function sqlOver(pglite: PGlite | Transaction): Sql {
  return {
    async query<Row>(text: string, values?: unknown[]) {
      const result = values ? await pglite.query(text, values) : (await pglite.exec(text)).at(-1);
      return (result?.rows ?? []) as Row[];
    },
  };
}

export function databaseOver(pglite: PGlite): Database {
  const sql = sqlOver(pglite);
  return {
    // PGlite works on this thread and never yields, so a run of queries would shut out requests.
    query: (text, values) => setImmediate().then(() => sql.query(text, values)),
    transaction: (work) => pglite.transaction((transaction) => work(sqlOver(transaction))),
    // No other process can have the folder.
    exclusively: (work) => work(),
    close: () => pglite.close(),
  };
}

function checkMajor(versionFile: string, label: string): void {
  const major = readFileSync(versionFile, "utf8").trim();
  if (major === EMBEDDED_MAJOR) return;
  const cause = `this folder was written by PostgreSQL ${major}, but this version of Modyard embeds ${EMBEDDED_MAJOR}`;
  const message = `${cause}. Open it with the Modyard that wrote it.`;
  throw new InputError([fileError(label, "newer-format", message)]);
}

async function openFiles({ path, label }: Place): Promise<PGlite> {
  const files = join(path, "database");
  const versionFile = join(files, "PG_VERSION");
  // While it is there, the files are half made and hold nobody's data.
  const unfinished = join(path, "database.unfinished");
  accessing(label, "write", () => {
    if (existsSync(unfinished)) rmSync(files, { recursive: true, force: true });
    if (existsSync(files)) return checkMajor(versionFile, label);
    writeFileSync(unfinished, "");
    // They hold the hub's secret key.
    mkdirSync(files, { mode: 0o700 });
  });
  const pglite = await PGlite.create(flushingOptions(files)).catch((error: Error) => {
    const message = `the database in this folder cannot be opened (${error.message}). Restore it from a backup.`;
    throw new InputError([fileError(label, "bad-database", message)]);
  });
  if (existsSync(unfinished)) {
    await flushAllIn(files);
    rmSync(unfinished);
    // If the mark came back after a power cut, the next start would delete the database.
    await flushFolder(path);
  }
  return pglite;
}

/** Throws InputError. */
export async function openEmbedded(folder: Place, log: Log): Promise<Database> {
  accessing(folder.label, "write", () => mkdirSync(folder.path, { recursive: true }));
  // PGlite takes no lock of its own.
  const unlock = lockFolder(folder, "hub", " To run several, set DATABASE_URL.");
  const pglite = await openFiles(folder).catch((error) => {
    unlock();
    throw error;
  });
  // A server has background processes for these. Without them, dead rows and the log only grow.
  const upkeep = setInterval(() => {
    pglite
      .exec("VACUUM ANALYZE")
      .then(() => pglite.exec("CHECKPOINT"))
      .catch((error) => logError(log, "upkeep-failed", error));
  }, UPKEEP_MS).unref();
  return {
    ...databaseOver(pglite),
    async close() {
      clearInterval(upkeep);
      await pglite.close();
      unlock();
    },
  };
}
