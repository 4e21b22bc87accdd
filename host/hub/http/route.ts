// One declaration gives a route its checks, its handler and its place in the OpenAPI file.
import type { Context } from "hono";
import type { Static, TObject, TSchema } from "typebox";
import type { HubLimits } from "../limits.ts";
import type { Log } from "../log.ts";
import type { Store } from "../open-store.ts";
import type { RefusalCode } from "../refusal.ts";
import type { Inspector } from "../uploads/inspector.ts";

/** What routes work with. */
export interface Service {
  store: Store;
  token: string;
  isBehindProxy: boolean;
  limits: HubLimits;
  inspector: Inspector;
  log: Log;
}

/** A request whose parameters, query and JSON have been checked. */
interface Call<Query, Body> {
  context: Context;
  params: Record<string, string>;
  query: Query;
  body: Body;
  isModerator: boolean;
}

/** JSON of this shape, or bytes of this media type. */
export type Content = TSchema | string;

export interface Route<Query extends TObject = TObject, Body extends Content = Content> {
  /** Its `operationId`. */
  name: string;
  method: "get" | "post" | "put";
  /** With `:name` for each parameter. */
  path: string;
  summary: string;
  /** `unless-listed`: the handler asks for it, for a release that was never approved. */
  token?: "needed" | "unless-listed";
  query?: Query;
  body?: Body;
  answer: Content;
  /** What each status of success means, where there is more to it than 200. */
  statuses?: Record<number, string>;
  /** Besides those that follow from the rest of the declaration. */
  refusals?: RefusalCode[];
  handle(
    call: Call<Static<Query>, Body extends TSchema ? Static<Body> : undefined>,
  ): Promise<Response>;
}

/** Gives the handler the types of its own query and body. */
export function route<Query extends TObject, Body extends Content>(
  declared: Route<Query, Body>,
): Route {
  return declared as unknown as Route;
}

export function parametersOf({ path }: Route): string[] {
  return [...path.matchAll(/:(\w+)/g)].map(([, name]) => name);
}
