import { join } from "node:path";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { placeAt } from "../../disk/file-access.ts";
import { Workers } from "../../hub/audits/workers.ts";
import type { HubLimits } from "../../hub/limits.ts";
import type { Log } from "../../hub/log.ts";
import { openStore, type Store, type StorePlace } from "../../hub/open-store.ts";
import type { HubServer } from "../../hub/serve.ts";
import { keptToken, TOKEN_VARIABLE, tokenFromEnvironment } from "../../hub/token.ts";
import { type OutputOptions, printOutcome } from "../outcome.ts";
import { stopSignal } from "../stop-signal.ts";
import type { Terminal } from "../terminal.ts";

export interface HubOptions extends OutputOptions, HubLimits {
  port: number;
  host: string;
  data: string;
  workers: number;
  workersOnly?: boolean;
  behindProxy?: boolean;
}

interface Started {
  server?: HubServer;
  lines: string[];
  details: object;
}

const TOKEN_FILE = "moderator.token";

function storePlace({ data, workers, workersOnly }: HubOptions, cwd: string): StorePlace {
  const refuse = (flag: string, message: string): InputError =>
    new InputError([fileError(flag, "no-workers", message)]);
  if (workersOnly && workers === 0) throw refuse("--workers", "there would be nothing to run.");
  const url = process.env.DATABASE_URL;
  if (url) return { url };
  if (!workersOnly && workers > 0) return { folder: placeAt(cwd, data) };
  throw refuse(
    workersOnly ? "--workers-only" : "--workers",
    "only one process can open the embedded database, so it must both serve and audit. Set DATABASE_URL to run them apart.",
  );
}

async function serve(store: Store, options: HubOptions, cwd: string, log: Log): Promise<Started> {
  const { port, host, behindProxy: isBehindProxy, data } = options;
  const given = tokenFromEnvironment();
  const file = placeAt(cwd, join(data, TOKEN_FILE));
  const token = given ?? keptToken(file);
  const { serveHub } = await import("../../hub/serve.ts");
  const server = await serveHub(store, { port, host, isBehindProxy, token, log, limits: options });
  return {
    server,
    lines: [
      `The hub is at ${server.url}`,
      `Its moderators' token is in ${given ? TOKEN_VARIABLE : file.label}.`,
    ],
    details: { url: server.url, tokenFile: given ? null : file.label },
  };
}

/** Runs until the process is told to stop. Its log goes to standard error. */
export async function runHub(options: HubOptions, terminal: Terminal): Promise<void> {
  const { cwd } = terminal.surroundings;
  const log: Log = (level, event, fields) =>
    terminal.note(JSON.stringify({ time: new Date().toISOString(), level, event, ...fields }));
  const store = await openStore(storePlace(options, cwd), log);
  try {
    const { server, lines, details }: Started = options.workersOnly
      ? { lines: ["Auditing uploads."], details: {} }
      : await serve(store, options, cwd, log);
    const { workers: count, leaseSeconds } = options;
    const workers = new Workers(store, { count, leaseSeconds, log });
    const stopped = stopSignal();
    log("info", "started", { url: server?.url, workers: count });
    lines.push("Press Ctrl+C to stop.");
    printOutcome(terminal, options, { warnings: [], lines, details });
    await stopped;
    log("info", "stopping");
    await Promise.all([workers.stop(), server?.close()]);
  } finally {
    await store.database.close();
  }
  log("info", "stopped");
}
