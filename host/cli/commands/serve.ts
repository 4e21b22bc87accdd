import { type Command, InvalidArgumentError } from "commander";
import { MAX_PLAYERS } from "../../../kernel/players/inputs.ts";
import { DEFAULT_MAX_PLAYERS } from "../../server/limits.ts";
import { JSON_OPTION } from "../packages/outcome.ts";
import type { HostingOptions } from "../serving/hosting.ts";
import type { Terminal } from "../terminal.ts";
import { between } from "./hub.ts";
import { collect, parsePort } from "./play.ts";

const USUAL_PORT = 6641;
const AUTOSAVE_SECONDS = 60;

function parseOrigin(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new InvalidArgumentError("Give an address such as https://play.example.org, with no path.");
}

function parseHost(text: string): string {
  // To Node, no address means every address.
  if (/^[^\s/]+$/.test(text)) return text.replace(/^\[(.*)\]$/, "$1");
  throw new InvalidArgumentError("Give one of this machine's addresses, or 0.0.0.0 for all.");
}

export function register(program: Command, terminal: Terminal): void {
  program
    .command("serve")
    .description("host a world for friends, who join from a link")
    .argument("[world]", "a world file, a bundled world's name, or a mod's folder or zip")
    .option("--with <mod>", "also load this mod's folder or zip (repeatable)", collect)
    .option("--port <n>", "the port to listen on", parsePort, USUAL_PORT)
    .option("--host <address>", "the address to listen on; 0.0.0.0 for all", parseHost, "127.0.0.1")
    .option("--url <address>", "where guests reach it, through a proxy or a router", parseOrigin)
    .option("--max-players <n>", "how many may play", between(1, MAX_PLAYERS), DEFAULT_MAX_PLAYERS)
    .option("--data <folder>", "where to keep the autosave and the links (default: in ~/.modyard)")
    .option("--autosave-seconds <n>", "how often to save", between(1, 86_400), AUTOSAVE_SECONDS)
    .option("--fresh", "start a new world, and set the autosave aside")
    .option("--record <file>", "record the session, for `modyard replay`")
    .option(...JSON_OPTION)
    .action(async (world: string | undefined, options: HostingOptions) => {
      const { serveWorld } = await import("../serving/serve-world.ts");
      await serveWorld(world, options, terminal);
    });
}
