// Carries an assistant's calls to the page, where the world runs, and the page's answers back.
import { randomUUID } from "node:crypto";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { streamSSE } from "hono/streaming";
import {
  ANSWERS_PATH,
  ASK_PATH,
  type AssistantAnswer,
  CALLS_PATH,
  type RelayedCall,
} from "../../client/forge/assistant/protocol.ts";

const MAX_CALL_BYTES = 256 * 1024;
const MAX_ANSWER_BYTES = 8 * 1024 * 1024;
const MAX_WAITING_CALLS = 16;
const PATIENCE_MS = 60_000;

const NO_PAGE =
  "The game is not listening. Ask the player to open the forge, and to switch on Assistant there.";

interface Page {
  send(call: RelayedCall): void;
  /** By the call's id. */
  waiting: Map<string, (answer: AssistantAnswer) => void>;
}

function failure(error: string): AssistantAnswer {
  return { error };
}

async function relay(page: Page | undefined, call: string): Promise<AssistantAnswer> {
  if (!page) return failure(NO_PAGE);
  if (page.waiting.size >= MAX_WAITING_CALLS) return failure("Too many calls are waiting.");
  const id = randomUUID();
  let timer: NodeJS.Timeout | undefined;
  const answer = await new Promise<AssistantAnswer>((resolve) => {
    timer = setTimeout(resolve, PATIENCE_MS, failure("The game did not answer in time."));
    page.waiting.set(id, resolve);
    page.send({ id, call });
  });
  clearTimeout(timer);
  page.waiting.delete(id);
  return answer;
}

/** A browser says which site is asking, and no page can forge that. Other programs say nothing. */
function siteOf(context: Context): "own" | "other" | "none" {
  const site = context.req.header("sec-fetch-site");
  if (site === "same-origin") return "own";
  return site === undefined && context.req.header("origin") === undefined ? "none" : "other";
}

/** Of several pages, the one that began to listen last gets the calls. */
export function assistantRoutes(): Hono {
  const pages: Page[] = [];
  const app = new Hono();
  for (const [path, site] of [
    [CALLS_PATH, "own"],
    [`${ANSWERS_PATH}*`, "own"],
    [ASK_PATH, "none"],
  ]) {
    app.use(path, async (context, next) =>
      siteOf(context) === site ? next() : context.text("This is not yours to ask.", 403),
    );
  }
  app.get(CALLS_PATH, (context) =>
    streamSSE(context, async (stream) => {
      const page: Page = {
        send: (call) => void stream.writeSSE({ data: JSON.stringify(call) }),
        waiting: new Map(),
      };
      const left = new Promise<void>((resolve) => stream.onAbort(resolve));
      pages.push(page);
      await stream.write(": listening\n\n");
      await left;
      pages.splice(pages.indexOf(page), 1);
      for (const resolve of page.waiting.values()) resolve(failure(NO_PAGE));
    }),
  );
  app.post(`${ANSWERS_PATH}:id`, bodyLimit({ maxSize: MAX_ANSWER_BYTES }), async (context) => {
    const answer = await context.req.json<AssistantAnswer>();
    for (const { waiting } of pages) waiting.get(context.req.param("id"))?.(answer);
    return context.body(null, 204);
  });
  const onError = (context: Context): Response =>
    context.json(failure(`A call may be at most ${MAX_CALL_BYTES / 1024} kB. Send less at once.`));
  app.post(ASK_PATH, bodyLimit({ maxSize: MAX_CALL_BYTES, onError }), async (context) =>
    context.json(await relay(pages.at(-1), await context.req.text())),
  );
  return app;
}
