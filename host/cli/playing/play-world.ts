import open from "open";
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { deskRoutes } from "../installing/desk-routes.ts";
import type { HubDesk } from "../installing/hub-desk.ts";
import { openDesk } from "../installing/open-desk.ts";
import { printOutcome } from "../outcome.ts";
import { stopSignal } from "../stop-signal.ts";
import type { Terminal } from "../terminal.ts";
import type { StockOptions } from "./stock.ts";
import { USUAL_PORT } from "./usual-port.ts";
import { serveStock, type WebServer } from "./web-server.ts";

export interface PlayOptions extends Omit<StockOptions, "cwd"> {
  hub?: string;
  port?: number;
  open: boolean;
  json?: boolean;
}

export function serveDesk(desk: HubDesk, port: number): Promise<WebServer> {
  return serveStock(() => desk.stock, port, deskRoutes(desk));
}

async function serveAtUsualPort(desk: HubDesk, terminal: Terminal): Promise<WebServer> {
  try {
    return await serveDesk(desk, USUAL_PORT);
  } catch (error) {
    if (!(error instanceof InputError) || error.diagnostics[0].code !== "port-unavailable")
      throw error;
    terminal.note(
      `Port ${USUAL_PORT} is in use, perhaps by another game, so this one has another. What the browser has saved at the usual address will not be there.`,
    );
    return serveDesk(desk, 0);
  }
}

export async function openBrowser(url: string, terminal: Terminal): Promise<void> {
  await open(url).catch(() => terminal.note("No browser could be opened. Go to that address."));
}

/** Serves the world until the process is told to stop. */
export async function playWorld(
  name: string | undefined,
  options: PlayOptions,
  terminal: Terminal,
): Promise<void> {
  const desk = await openDesk(name, { ...options, cwd: terminal.surroundings.cwd });
  const { stock } = desk;
  const { url, close } = await (options.port === undefined
    ? serveAtUsualPort(desk, terminal)
    : serveDesk(desk, options.port));
  const stopped = stopSignal();
  terminal.note(...stock.notes);
  printOutcome(terminal, options, {
    warnings: stock.warnings,
    lines: [`Playing ${stock.offering.name} at ${url}`, "Press Ctrl+C to stop."],
    details: { url },
  });
  if (options.open) await openBrowser(url, terminal);
  await stopped;
  await close();
}
