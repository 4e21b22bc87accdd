// The world runs in the page. The server sends it builds, and hears what became of them.
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { csrf } from "hono/csrf";
import { streamSSE } from "hono/streaming";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import {
  listOf,
  oneOf,
  optional,
  record,
  type Shape,
  ShapeError,
  text,
  whole,
} from "../../../kernel/formats/shapes.ts";
import {
  type DevStatus,
  LINES_PATH,
  type OfferedBuild,
  type Problem,
  STATUS_PATH,
  VERDICT_PATH,
  type Verdict,
} from "../../client/dev/messages.ts";
import { MANIFEST_FILE } from "../../packages/files/mod-files.ts";
import type { ConsoleLine } from "../../runtime/console/protocol.ts";
import { type Stock, stockOf, unbundledMods } from "../playing/stock.ts";
import { serveStock, type WebServer } from "../playing/web-server.ts";
import type { ModBuild } from "./mod-builder.ts";
import type { Stage, StageListener } from "./stage.ts";

const MAX_REPORT_BYTES = 4 * 1024 * 1024;

const LINES = listOf(
  record<ConsoleLine>({
    kind: oneOf("log", "trace", "warning", "fault", "suspension"),
    tick: whole(),
    mod: text(),
    text: text(MAX_REPORT_BYTES),
    instance: optional(whole()),
  }),
);
const VERDICT = record<Verdict>({
  offer: text(),
  outcome: oneOf("swapped", "reopened", "refused"),
  tick: whole(),
  messages: listOf(listOf(text(MAX_REPORT_BYTES))),
});

function receiving<Value>(shape: Shape<Value>, hear: (value: Value) => void) {
  return async (context: Context): Promise<Response> => {
    try {
      hear(shape(await context.req.json()));
      return context.body(null, 204);
    } catch (error) {
      if (!(error instanceof ShapeError || error instanceof SyntaxError)) throw error;
      return context.text("This is not a report from the game's page.", 400);
    }
  };
}

function offered({ mod, dataHash, codeHash, code }: ModBuild, offer: string): OfferedBuild {
  const module = Buffer.from(code?.bytes ?? []).toString("base64");
  return { mod, dataHash, codeHash, offer, code: code && { module, sourceMap: code.sourceMap } };
}

function requireServable({ loaded, mod }: ModBuild): void {
  if (!loaded.bundle.reserves(mod)) return;
  const message = `a browser takes the id "${mod}" only with the official signature, which a source lacks. Add --headless, or work on a copy with another id.`;
  throw new InputError([fileError(MANIFEST_FILE, "reserved-name", message)]);
}

export class BrowserStage implements Stage {
  url: string | undefined;
  readonly #pages = new Set<(status: string) => void>();
  readonly #on: StageListener;
  #server: WebServer | undefined;
  #build: ModBuild;
  #status: DevStatus;
  /** Packed when it is asked for, so that new code does not wait for that. */
  #stock: Stock | undefined;

  private constructor(first: ModBuild, on: StageListener) {
    this.#on = on;
    this.#build = first;
    this.#status = { build: offered(first, ""), problems: [] };
  }

  static async open(first: ModBuild, on: StageListener, port: number): Promise<BrowserStage> {
    requireServable(first);
    const stage = new BrowserStage(first, on);
    stage.#server = await serveStock(() => stage.#currentStock(), port, stage.#routes(on));
    stage.url = stage.#server.url;
    return stage;
  }

  async offer(build: ModBuild, offer: string): Promise<void> {
    this.#build = build;
    this.#stock = undefined;
    this.#announce({ build: offered(build, offer), problems: [] });
    if (this.#pages.size > 0) return;
    const notice = `Built ${build.mod}. No page is open to run it: ${this.url}`;
    this.#on.line({ kind: "warning", tick: 0, mod: "", text: notice });
  }

  show(problems: Problem[]): void {
    this.#announce({ ...this.#status, problems });
  }

  async close(): Promise<void> {
    await this.#server?.close();
  }

  #announce(status: DevStatus): void {
    this.#status = status;
    for (const send of this.#pages) send(JSON.stringify(status));
  }

  #currentStock(): Stock {
    const { loaded, mod, dataHash, codeHash } = this.#build;
    this.#stock ??= stockOf(mod, loaded, unbundledMods(loaded));
    this.#stock.offering.build = { mod, dataHash, codeHash };
    return this.#stock;
  }

  #routes(on: StageListener): Hono {
    const app = new Hono();
    app.get(STATUS_PATH, (context) =>
      streamSSE(context, async (stream) => {
        const send = (data: string): void => void stream.writeSSE({ data });
        send(JSON.stringify(this.#status));
        this.#pages.add(send);
        await new Promise<void>((resolve) => stream.onAbort(resolve));
        this.#pages.delete(send);
      }),
    );
    // Another site may post a form here, but needs a leave that it is never given to post JSON.
    app.post("*", csrf(), bodyLimit({ maxSize: MAX_REPORT_BYTES }));
    app.post(
      LINES_PATH,
      receiving(LINES, (lines) => lines.forEach(on.line)),
    );
    app.post(VERDICT_PATH, receiving(VERDICT, on.verdict));
    return app;
  }
}
