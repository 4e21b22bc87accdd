import { VERSION } from "../../disk/version.ts";
import { refusal } from "../../packages/hub/shapes.ts";
import { REFUSALS, type RefusalCode } from "../refusal.ts";
import { PATH_PARAMETERS } from "./parameters.ts";
import { type Content, parametersOf, type Route } from "./route.ts";

const SECURITY = { needed: [{ token: [] }], "unless-listed": [{}, { token: [] }] };

function contentOf(content: Content): object {
  if (typeof content === "string") return { [content]: {} };
  // `expected` is our own keyword.
  const standard = JSON.stringify(content, (key, value) =>
    key === "expected" ? undefined : value,
  );
  return { "application/json": { schema: JSON.parse(standard) } };
}

function refusalsOf(route: Route): RefusalCode[] {
  const codes = new Set<RefusalCode>([...(route.refusals ?? []), "rate-limited", "hub-error"]);
  if (parametersOf(route).length > 0) codes.add("not-found");
  if (route.query) codes.add("bad-request");
  if (route.body) codes.add("bad-request").add("too-large").add("wrong-type");
  if (route.token) codes.add("not-moderator");
  return [...codes];
}

function responsesOf(route: Route): object {
  const responses: Record<string, object> = {};
  for (const [status, description] of Object.entries(route.statuses ?? { 200: "Done." })) {
    const content = status === "304" ? undefined : contentOf(route.answer);
    responses[status] = { description, content };
  }
  const codes = refusalsOf(route);
  for (const status of new Set(codes.map((code) => REFUSALS[code]))) {
    const named = codes.filter((code) => REFUSALS[code] === status).map((code) => `\`${code}\``);
    responses[status] = { $ref: "#/components/responses/refusal", description: named.join(", ") };
  }
  return responses;
}

function parameter(name: string, place: "path" | "query", declared: object): object {
  const { expected, description = expected, ...schema } = declared as Record<string, unknown>;
  return { name, in: place, required: place === "path", description, schema };
}

function operationOf(route: Route): object {
  const query = Object.entries(route.query?.properties ?? {});
  return {
    operationId: route.name,
    summary: route.summary,
    security: route.token ? SECURITY[route.token] : [],
    parameters: [
      ...parametersOf(route).map((name) => parameter(name, "path", PATH_PARAMETERS[name])),
      ...query.map(([name, schema]) => parameter(name, "query", schema)),
    ],
    requestBody: route.body && { required: true, content: contentOf(route.body) },
    responses: responsesOf(route),
  };
}

export function openApiFile(routes: readonly Route[]): object {
  const paths: Record<string, object> = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [route.method]: operationOf(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Modyard hub", version: VERSION, license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url: "/" }],
    paths,
    components: {
      responses: { refusal: { description: "Refused.", content: contentOf(refusal) } },
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
    },
  };
}
