import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import {
  listOf,
  optional,
  record,
  type Shape,
  ShapeError,
  text,
} from "../../../kernel/formats/shapes.ts";
import { DESK_PATH, type DeskCalls } from "../../client/hub/protocol.ts";
import { modId } from "../../disk/home/world-notes.ts";

const MAX_REQUEST_BYTES = 64 * 1024;

const REQUESTS: { [Name in keyof DeskCalls]: Shape<Parameters<DeskCalls[Name]>[0]> } = {
  refresh: record({}),
  search: record({ query: text(), after: optional(text()) }),
  plan: record({ id: modId }),
  install: record({ hashes: listOf(text()) }),
  uninstall: record({ id: modId }),
  keep: record({ hash: text() }),
};

/**
 * All are POSTs, on which a browser always says what page is asking, and no page can forge that. So
 * no other site, nor another port of this machine, can make the server ask a hub or install a mod.
 */
export function deskRoutes(desk: DeskCalls): Hono {
  const app = new Hono();
  app.post(`${DESK_PATH}*`, bodyLimit({ maxSize: MAX_REQUEST_BYTES }), async (context, next) => {
    if (context.req.header("origin") === new URL(context.req.url).origin) return next();
    return context.text("Only the game's own page may ask this.", 403);
  });
  for (const name of Object.keys(REQUESTS) as (keyof DeskCalls)[]) {
    app.post(DESK_PATH + name, async (context) => {
      try {
        const request = REQUESTS[name](await context.req.json());
        return context.json(await desk[name](request as never));
      } catch (error) {
        if (error instanceof InputError) return context.json({ refusal: error.diagnostics });
        if (!(error instanceof ShapeError || error instanceof SyntaxError)) throw error;
        return context.text("This is not a request from the game's page.", 400);
      }
    });
  }
  return app;
}
