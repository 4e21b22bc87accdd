// The game's page, as `play` and `serve` both send it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import type { MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import { INSTALL_ROOT } from "../disk/install-root.ts";

/** Where the build puts the page, its scripts and its styles. */
export const CLIENT_FOLDER: string = join(INSTALL_ROOT, "host", "client", "generated");

/**
 * A worker obeys the policy that came with its script, so every response must have it. Isolation
 * gives the page a clock fine enough to time a mod, but browsers grant it only to loopback and HTTPS.
 */
export function securityHeaders({ isIsolated }: { isIsolated: boolean }): MiddlewareHandler {
  return secureHeaders({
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
    crossOriginEmbedderPolicy: isIsolated,
    crossOriginOpenerPolicy: isIsolated,
    originAgentCluster: isIsolated,
    strictTransportSecurity: false,
  });
}

/** Answers with the file that was asked for, or always with `path`. Throws InputError. */
export function clientFiles(path?: string): MiddlewareHandler {
  if (existsSync(join(CLIENT_FOLDER, "index.html"))) {
    return serveStatic({ root: CLIENT_FOLDER, path, precompressed: true });
  }
  const message =
    "it has not been built. Install Modyard again, or in a checkout run `npm run build`.";
  throw new InputError([fileError("client", "damaged-client", message)]);
}
