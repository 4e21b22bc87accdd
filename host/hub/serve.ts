import { once } from "node:events";
import { LOOPBACK, listen, originOf, portOf } from "../web/listen.ts";
import { hubApp } from "./app.ts";
import { DEFAULT_LIMITS, type HubLimits } from "./limits.ts";
import type { Log } from "./log.ts";
import type { Store } from "./open-store.ts";
import { ChildInspector, type Inspector } from "./uploads/inspector.ts";

const GRACE_MS = 10_000;
const IDLE_CHECK_MS = 50;
/** For a client that neither sends nor reads. An upload that waits its turn looks the same. */
const SILENCE_MS = 10 * 60 * 1000;

export interface ServeOptions {
  /** 0 for any that is free. */
  port: number;
  /** By default, this machine alone. */
  host?: string;
  isBehindProxy?: boolean;
  token: string;
  log: Log;
  limits?: Partial<HubLimits>;
  inspector?: Inspector;
}

export interface HubServer {
  /** Without a slash at the end. */
  url: string;
  /** Takes no more requests, and gives those under way some seconds to end. */
  close(): Promise<void>;
}

/** Serves the API and the pages. Audits are for `Workers`. Throws InputError. */
export async function serveHub(store: Store, options: ServeOptions): Promise<HubServer> {
  const { port, host = LOOPBACK, token, log, inspector = new ChildInspector() } = options;
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const { isBehindProxy = false } = options;
  const app = hubApp({ store, token, isBehindProxy, limits, inspector, log });
  const server = (await listen(app.fetch, port, host)).setTimeout(SILENCE_MS);
  return {
    url: originOf(host, portOf(server)),
    async close() {
      const idle = setInterval(() => server.closeIdleConnections(), IDLE_CHECK_MS);
      const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await once(server.close(), "close");
      clearInterval(idle);
      clearTimeout(deadline);
      inspector.close();
    },
  };
}
