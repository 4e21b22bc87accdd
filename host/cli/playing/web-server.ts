import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { secureHeaders } from "hono/secure-headers";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { OFFERING_PATH } from "../../client/offering.ts";
import { INSTALL_ROOT } from "../../disk/install-root.ts";
import type { Stock } from "./stock.ts";

/** Where the build puts the page, its scripts and its styles. */
export const CLIENT_FOLDER: string = join(INSTALL_ROOT, "host", "client", "generated");

const LOOPBACK = "127.0.0.1";
/** A site that points its own name at this machine still sends that name. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

/** A worker obeys the policy that came with its script, so every response has it. */
const SECURITY_HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  // Isolation also gives the page a clock fine enough to time a mod.
  crossOriginEmbedderPolicy: true,
  strictTransportSecurity: false,
});

export interface WebServer {
  url: string;
  close(): Promise<void>;
}

function routesFor(stock: () => Stock, more: Hono): Hono {
  const app = new Hono();
  app.use(SECURITY_HEADERS, compress(), async (context, next) => {
    if (!LOOPBACK_HOST.test(context.req.header("host") ?? "")) {
      return context.text(`This world is private. Open it at ${LOOPBACK} or localhost.`, 403);
    }
    // The next world on this port may have other mods under the same paths.
    context.header("Cache-Control", "no-cache");
    return next();
  });
  app.route("/", more);
  app.get(OFFERING_PATH, (context) => context.json(stock().offering));
  app.get("/:shelf/:name{.+\\.zip}", (context) => {
    const zip = stock().zips.get(context.req.path) as Uint8Array<ArrayBuffer> | undefined;
    return zip ? context.body(zip, 200, { "Content-Type": "application/zip" }) : context.notFound();
  });
  app.get("*", serveStatic({ root: CLIENT_FOLDER, precompressed: true }));
  return app;
}

/** Listens on this machine alone. Port 0 is any that is free. Throws InputError. */
export async function serveStock(
  stock: Stock | (() => Stock),
  port: number,
  more = new Hono(),
): Promise<WebServer> {
  if (!existsSync(join(CLIENT_FOLDER, "index.html"))) {
    const message =
      "it has not been built. Install Modyard again, or in a checkout run `npm run build`.";
    throw new InputError([fileError("client", "damaged-client", message)]);
  }
  const routes = routesFor(typeof stock === "function" ? stock : () => stock, more);
  const listener = getRequestListener(routes.fetch, { overrideGlobalObjects: false });
  const server = createServer(listener).listen(port, LOOPBACK);
  await once(server, "listening").catch(({ code, message }: NodeJS.ErrnoException) => {
    const cause = code === "EADDRINUSE" ? "another program is using it" : message;
    const advice = `cannot listen on port ${port}: ${cause}. Give another, or leave --port out.`;
    throw new InputError([fileError("--port", "port-unavailable", advice)]);
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
