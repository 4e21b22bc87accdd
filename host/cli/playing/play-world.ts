import open from "open";
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { printOutcome } from "../packages/outcome.ts";
import type { Terminal } from "../terminal.ts";
import { type Stock, type StockOptions, stockWorld } from "./stock.ts";
import { serveStock, type WebServer } from "./web-server.ts";

export interface PlayOptions extends Omit<StockOptions, "cwd"> {
  port?: number;
  open: boolean;
  json?: boolean;
}

/** A browser keeps what a page stores by its address, so each visit must have the same one. */
export const USUAL_PORT = 6639;

const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      for (const signal of STOP_SIGNALS) process.off(signal, stop);
      resolve();
    };
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
  });
}

async function serveAtUsualPort(stock: Stock, terminal: Terminal): Promise<WebServer> {
  try {
    return await serveStock(stock, USUAL_PORT);
  } catch (error) {
    if (!(error instanceof InputError) || error.diagnostics[0].code !== "port-unavailable")
      throw error;
    terminal.note(
      `Port ${USUAL_PORT} is in use, perhaps by another game, so this one has another. What the browser has saved at the usual address will not be there.`,
    );
    return serveStock(stock, 0);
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
  const stock = await stockWorld(name, { ...options, cwd: terminal.surroundings.cwd });
  const { url, close } = await (options.port === undefined
    ? serveAtUsualPort(stock, terminal)
    : serveStock(stock, options.port));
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
