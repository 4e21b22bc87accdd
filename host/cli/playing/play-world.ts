import open from "open";
import { printOutcome } from "../packages/outcome.ts";
import type { Terminal } from "../terminal.ts";
import { type StockOptions, stockWorld } from "./stock.ts";
import { serveStock } from "./web-server.ts";

export interface PlayOptions extends Omit<StockOptions, "cwd"> {
  port?: number;
  open: boolean;
  json?: boolean;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      for (const signal of STOP_SIGNALS) process.off(signal, stop);
      resolve();
    };
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
  });
}

/** Serves the world until the process is told to stop. */
export async function playWorld(
  name: string | undefined,
  options: PlayOptions,
  terminal: Terminal,
): Promise<void> {
  const stock = await stockWorld(name, { ...options, cwd: terminal.surroundings.cwd });
  const { url, close } = await serveStock(stock, options.port ?? 0);
  const stopped = stopSignal();
  terminal.note(...stock.notes);
  printOutcome(terminal, options, {
    warnings: stock.warnings,
    lines: [`Playing ${stock.offering.name} at ${url}`, "Press Ctrl+C to stop."],
    details: { url },
  });
  if (options.open) {
    await open(url).catch(() => terminal.note("No browser could be opened. Go to that address."));
  }
  await stopped;
  await close();
}
