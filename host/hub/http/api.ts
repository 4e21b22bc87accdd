import { Ajv2020 } from "ajv/dist/2020.js";
import { type Context, type ErrorHandler, type Handler, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { etag } from "hono/etag";
import Type, { type TSchema } from "typebox";
import { HUB_PATHS } from "../../packages/hub/api.ts";
import { type Log, logError } from "../log.ts";
import { Refusal } from "../refusal.ts";
import { carriesToken } from "../token.ts";
import { moderationRoutes } from "./moderation-routes.ts";
import { openApiFile } from "./openapi.ts";
import { PATH_PARAMETERS } from "./parameters.ts";
import { publishingRoutes } from "./publishing-routes.ts";
import { readingRoutes } from "./reading-routes.ts";
import { parametersOf, type Route, route, type Service } from "./route.ts";

const MAX_JSON_BYTES = 16 * 1024;

const forJson = new Ajv2020({ strict: false, meta: false, validateSchema: false });
const forUrls = new Ajv2020({ ...forJson.opts, coerceTypes: true });

const limitJson = bodyLimit({
  maxSize: MAX_JSON_BYTES,
  onError() {
    throw new Refusal("too-large", `the body may take at most ${MAX_JSON_BYTES / 1024} KB.`);
  },
});

function checked<T>(ajv: Ajv2020, schema: TSchema, name: string, value: T): T {
  if (ajv.validate(schema, value)) return value;
  throw new Refusal("bad-request", `${ajv.errorsText(ajv.errors, { dataVar: name })}.`);
}

export function noSuchRoute(): Refusal {
  return new Refusal("not-found", `nothing is here. ${HUB_PATHS.openApi} lists the routes.`);
}

async function bodyOf({ req }: Context, { body }: Route): Promise<unknown> {
  if (!body) return undefined;
  const type = typeof body === "string" ? body : "application/json";
  // Another site's page can send neither type without asking first, and it is not allowed.
  if (req.header("content-type")?.split(";")[0].trim().toLowerCase() !== type) {
    throw new Refusal("wrong-type", `send the body with "Content-Type: ${type}".`);
  }
  if (typeof body === "string") return undefined;
  const value = await req.json().catch(() => {
    throw new Refusal("bad-request", "the body is not JSON.");
  });
  return checked(forJson, body, "body", value);
}

function handlerOf(declared: Route, token: string): Handler {
  const names = parametersOf(declared);
  return async (context) => {
    const isModerator = carriesToken(context.req.header("authorization"), token);
    if (declared.token === "needed" && !isModerator) {
      throw new Refusal(
        "not-moderator",
        "only moderators may do this, and that is not their token.",
      );
    }
    const params: Record<string, string> = context.req.param();
    if (!names.every((name) => forJson.validate(PATH_PARAMETERS[name], params[name]))) {
      throw noSuchRoute();
    }
    const query = declared.query && checked(forUrls, declared.query, "query", context.req.query());
    const body = await bodyOf(context, declared);
    context.header("Cache-Control", isModerator ? "no-store" : "no-cache");
    return declared.handle({ context, params, query: query ?? {}, body, isModerator });
  };
}

/** What went wrong inside is for the log alone. */
export function answerErrors(log: Log): ErrorHandler {
  return (error, context) => {
    if (!(error instanceof Refusal)) logError(log, "hub-error", error, { path: context.req.path });
    const { body, status, retryAfterSeconds } =
      error instanceof Refusal
        ? error
        : new Refusal("hub-error", "the hub failed, and its log says why. Try again later.");
    if (retryAfterSeconds) context.header("Retry-After", String(retryAfterSeconds));
    if (status === 401) context.header("WWW-Authenticate", "Bearer");
    return context.json(body, status);
  };
}

/** The API by itself, with no limit of rate. */
export function apiApp(service: Service): Hono {
  const routes: Route[] = [
    ...readingRoutes(service),
    ...publishingRoutes(service),
    ...moderationRoutes(service),
    route({
      name: "getOpenApi",
      method: "get",
      path: HUB_PATHS.openApi,
      summary: "This file",
      answer: Type.Object({ openapi: Type.String() }),
      handle: async ({ context }) => context.json(description),
    }),
  ];
  const description = openApiFile(routes);
  const app = new Hono().onError(answerErrors(service.log));
  app.use(HUB_PATHS.approvals, etag());
  for (const declared of routes) {
    if (typeof declared.body === "object") app.on(declared.method, declared.path, limitJson);
    app.on(declared.method, declared.path, handlerOf(declared, service.token));
  }
  return app;
}
