import { isLoopback } from "../../server/frontage.ts";
import { printOutcome } from "../outcome.ts";
import type { Playable } from "../playing/stock.ts";
import { isYes, Terminal } from "../terminal.ts";
import { Hosting, type HostingOptions } from "./hosting.ts";
import { linkLines, obey } from "./owner-commands.ts";
import { ServedWorld } from "./served-world.ts";

/** SIGHUP is the terminal closing. */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
const RELOAD_SIGNAL = "SIGUSR2";

function announce(
  hosting: Hosting,
  { name, warnings, notes }: Playable,
  options: HostingOptions,
  terminal: Terminal,
): void {
  const { room, server, served } = hosting;
  const isLocal = isLoopback(options.host ?? "") && !options.url;
  terminal.note(...notes);
  printOutcome(terminal, options, {
    warnings,
    lines: [
      `Hosting ${name} for up to ${room.maxPlayers} players.`,
      ...linkLines(hosting),
      ...(isLocal ? ["Only this machine can join. For your network, add --host 0.0.0.0."] : []),
      'Type "help" for commands, or press Ctrl+C to save and stop.',
    ],
    details: {
      url: hosting.linksFor("invite")[0],
      ownerUrl: hosting.linksFor("owner")[0],
      port: server.port,
      tick: room.world.tick,
      autosave: served.folder.autosave.path,
    },
  });
}

/** Obeys typed lines and signals, one at a time, until the result is called. */
function takeOrders(hosting: Hosting, { json }: HostingOptions, terminal: Terminal): () => void {
  const typed = terminal.surroundings.typedLines?.();
  const lines = typed?.[Symbol.asyncIterator]();
  // Standard input fails when its terminal goes, which is as good as its end.
  const nextLine = async (): Promise<string | undefined> =>
    (await lines?.next().catch(() => undefined))?.value;
  const asking = new Terminal({
    ...terminal.surroundings,
    async confirm(question) {
      terminal.note(`${question} [y/N]`);
      return isYes((await nextLine()) ?? "");
    },
  });
  let orders: Promise<unknown> = Promise.resolve();
  const order = (line: string): Promise<unknown> => {
    const carryOut = async (): Promise<void> => {
      if (hosting.isStopping) return;
      terminal[json ? "note" : "print"](...(await obey(hosting, line, asking)));
    };
    orders = orders.then(() => hosting.attempt(carryOut));
    return orders;
  };
  const read = async (): Promise<void> => {
    for (let line = await nextLine(); line !== undefined; line = await nextLine())
      await order(line);
  };

  const stop = (): void => hosting.stop();
  const reload = (): void => void order("reload");
  // A second signal is ignored too: npm passes on a Ctrl+C that the process has already had.
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  process.on(RELOAD_SIGNAL, reload);
  void read();
  return () => {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    process.off(RELOAD_SIGNAL, reload);
    typed?.close();
  };
}

/** Hosts the world until it is told to stop. */
export async function serveWorld(
  name: string | undefined,
  options: HostingOptions,
  terminal: Terminal,
): Promise<void> {
  const served = new ServedWorld(name, options, terminal);
  let stopListening: (() => void) | undefined;
  try {
    const hosting = new Hosting(served, options, terminal);
    const playable = await hosting.start();
    stopListening = takeOrders(hosting, options, terminal);
    announce(hosting, playable, options, terminal);
    await hosting.run();
  } finally {
    stopListening?.();
    served.folder.unlock();
  }
}
