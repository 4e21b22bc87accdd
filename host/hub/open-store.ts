import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import type { Place } from "../disk/file-access.ts";
import { installedBundle } from "../disk/installed-bundle.ts";
import type { Bundle } from "../packages/bundle.ts";
import { AuditQueue } from "./audits/queue.ts";
import type { Log } from "./log.ts";
import type { Database } from "./store/database.ts";
import { createIdentity } from "./store/identity.ts";
import { migrateDatabase } from "./store/migrations.ts";

/** A PostgreSQL server, or a folder for the embedded database. */
export type StorePlace = { url: string } | { folder: Place };

/** What a hub's server and its workers both work on. */
export interface Store {
  database: Database;
  queue: AuditQueue;
  bundle: Bundle;
}

async function connect(place: StorePlace, log: Log): Promise<Database> {
  if ("url" in place) return (await import("./store/postgres.ts")).connectPostgres(place.url, log);
  return (await import("./store/embedded.ts")).openEmbedded(place.folder, log);
}

/** Makes or migrates the hub's tables, as needed. Diagnostics call the database `label`. */
export async function prepareStore(database: Database, label: string): Promise<Store> {
  await migrateDatabase(database, label);
  await createIdentity(database);
  return { database, queue: await AuditQueue.open(database), bundle: installedBundle() };
}

/** Close its `database` when done. Throws InputError. */
export async function openStore(place: StorePlace, log: Log): Promise<Store> {
  const label = "url" in place ? "DATABASE_URL" : place.folder.label;
  const database = await connect(place, log);
  try {
    const store = await prepareStore(database, label);
    // No other process can have the folder, so whoever held a lease is dead.
    if ("folder" in place) await store.queue.endEveryLease();
    return store;
  } catch (error) {
    await database.close();
    // Only PostgreSQL's own errors have a severity: a missing right, say, or a read-only server.
    if (!(error instanceof Error && "severity" in error)) throw error;
    const message = `cannot set up the hub's tables: ${error.message}.`;
    throw new InputError([fileError(label, "bad-database", message)]);
  }
}
