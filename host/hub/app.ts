import { type Context, Hono } from "hono";
import { cors } from "hono/cors";
import { API, HUB_PATHS } from "../packages/hub/api.ts";
import { addressOf } from "../web/addresses.ts";
import { answerErrors, apiApp, noSuchRoute } from "./http/api.ts";
import { rateLimit } from "./http/rate-limit.ts";
import type { Service } from "./http/route.ts";
import { senderOf } from "./http/sender.ts";
import { pageRoutes } from "./pages/routes.ts";

const MAX_LOGGED_PATH = 200;

/** All that a hub serves. */
export function hubApp(service: Service): Hono {
  const { token, isBehindProxy, limits, log } = service;
  const api = apiApp(service);
  const senderIn = (context: Context): string | undefined => senderOf(service, context);

  const app = new Hono().onError(answerErrors(log));
  app.use(async (context: Context, next) => {
    const startedMs = performance.now();
    const address = addressOf(context.env.incoming, isBehindProxy);
    await next();
    context.header("X-Content-Type-Options", "nosniff");
    log("info", "request", {
      method: context.req.method,
      path: context.req.path.slice(0, MAX_LOGGED_PATH),
      status: context.res.status,
      ms: Math.round(performance.now() - startedMs),
      address,
    });
  });
  // Any page may read, and none may write or send a token.
  app.use(`${API}/*`, cors({ allowMethods: ["GET"], allowHeaders: ["If-None-Match"] }));
  app.use(rateLimit("requests", limits.requestsPerMinute, senderIn));
  app.post(HUB_PATHS.mods, rateLimit("uploads", limits.uploadsPerMinute, senderIn));
  app.route("/", api);
  app.all("/api/*", () => {
    throw noSuchRoute();
  });
  const isBundled = (id: string): boolean => service.store.bundle.offers.has(id);
  app.route("/", pageRoutes({ api: api.request, token, isBundled, isBehindProxy }));
  return app;
}
