import { once } from "node:events";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { OFFERING_PATH } from "../../client/offering.ts";
import { clientFiles, securityHeaders } from "../../web/client-site.ts";
import { LOOPBACK, listen, originOf, portOf } from "../../web/listen.ts";
import { assistantRoutes } from "./assistant-relay.ts";
import type { Stock } from "./stock.ts";

/** A site that points its own name at this machine still sends that name. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

export interface WebServer {
  url: string;
  close(): Promise<void>;
}

function routesFor(stock: () => Stock, more: Hono): Hono {
  const app = new Hono();
  app.use(securityHeaders({ isIsolated: true }), compress(), async (context, next) => {
    if (!LOOPBACK_HOST.test(context.req.header("host") ?? "")) {
      return context.text(`This world is private. Open it at ${LOOPBACK} or localhost.`, 403);
    }
    // The next world on this port may have other mods under the same paths.
    context.header("Cache-Control", "no-cache");
    return next();
  });
  app.route("/", assistantRoutes()).route("/", more);
  app.get(OFFERING_PATH, (context) => context.json(stock().offering));
  app.get("/:shelf/:name{.+\\.zip}", (context) => {
    const zip = stock().zips.get(context.req.path) as Uint8Array<ArrayBuffer> | undefined;
    return zip ? context.body(zip, 200, { "Content-Type": "application/zip" }) : context.notFound();
  });
  app.get("*", clientFiles());
  return app;
}

/** Listens on this machine alone. Port 0 is any that is free. Throws InputError. */
export async function serveStock(
  stock: Stock | (() => Stock),
  port: number,
  more = new Hono(),
): Promise<WebServer> {
  const routes = routesFor(typeof stock === "function" ? stock : () => stock, more);
  const server = await listen(routes.fetch, port, LOOPBACK);
  return {
    url: `${originOf(LOOPBACK, portOf(server))}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
