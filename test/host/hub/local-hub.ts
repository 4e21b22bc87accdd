// Hubs on loopback, in this process.
import { PGlite } from "@electric-sql/pglite";
import { Workers } from "../../../host/hub/audits/workers.ts";
import { prepareStore, type Store } from "../../../host/hub/open-store.ts";
import { serveHub } from "../../../host/hub/serve.ts";
import { databaseOver } from "../../../host/hub/store/embedded.ts";
import { inspectUpload } from "../../../host/hub/uploads/inspect.ts";
import { hubCaller, TOKEN } from "./hub-caller.ts";
import { passEverything } from "./uploads.ts";

export { AUTHOR, keyNumbered, modZip, signedZip } from "./uploads.ts";

const IN_PROCESS = { inspect: async (zip) => inspectUpload(zip), close() {} };
const UNHURRIED = { uploadsPerMinute: 1e6, requestsPerMinute: 1e6 };

let shared: Promise<Store> | undefined;

/** One PGlite, in memory, for the whole process, because making one takes seconds. */
export function sharedStore(): Promise<Store> {
  shared ??= PGlite.create().then((pglite) => prepareStore(databaseOver(pglite), "hub"));
  return shared;
}

const TABLES = ["recordings", "releases", "terms", "mods", "blobs"]
  .map((name) => `hub.${name}`)
  .concat("hub_queue.job");

/** Takes away every mod and job. The hub's key stays. */
export async function emptied(store: Store): Promise<Store> {
  for (const table of TABLES) await store.database.query(`DELETE FROM ${table}`);
  return store;
}

/** The tables that hold any row of a mod or a job. */
export async function tablesInUse({ database }: Store): Promise<string[]> {
  const rows = await Promise.all(TABLES.map((table) => database.query(`SELECT FROM ${table}`)));
  return TABLES.filter((_, index) => rows[index].length > 0);
}

/**
 * Unless it is given a `store`, it empties the shared one, so close one such hub before starting
 * the next. Its audit passes everything, unless `audit` is given. The other options are `serveHub`'s.
 */
export async function startLocalHub(options: Record<string, unknown> = {}) {
  const { audit = passEverything, workers: count = 1, leaseSeconds, observe, ...rest } = options;
  const store = options.store ?? (await emptied(await sharedStore()));
  const logged = [];
  const log = (level, event, fields) => logged.push({ level, event, ...fields });
  const server = await serveHub(store, {
    ...{ port: 0, token: TOKEN, log, inspector: IN_PROCESS, ...rest },
    limits: { ...UNHURRIED, ...options.limits },
  });
  const workers = new Workers(store, { count, log, audit, leaseSeconds });
  let closing: Promise<unknown> | undefined;
  return {
    ...hubCaller(server.url, TOKEN, observe),
    store,
    logged,
    close() {
      closing ??= Promise.all([workers.stop(), server.close()]);
      return closing;
    },
  };
}
