import { type Command, InvalidArgumentError } from "commander";
import { MAX_PLAYERS } from "../../../kernel/players/inputs.ts";
import { DEFAULT_MAX_PLAYERS } from "../../server/limits.ts";
import type { HostingOptions } from "../serving/hosting.ts";
import type { Terminal } from "../terminal.ts";
import {
  between,
  HOST_OPTION,
  JSON_OPTION,
  parsePort,
  WITH_OPTION,
  WORLD_ARGUMENT,
} from "./options.ts";

const USUAL_PORT = 6641;
const AUTOSAVE_SECONDS = 60;

function parseOrigin(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new InvalidArgumentError("Give an address such as https://play.example.org, with no path.");
}

export function register(program: Command, terminal: Terminal): void {
  program
    .command("serve")
    .description("host a world for friends, who join from a link")
    .argument(...WORLD_ARGUMENT)
    .option(...WITH_OPTION)
    .option("--port <n>", "the port to listen on", parsePort, USUAL_PORT)
    .option(...HOST_OPTION)
    .option("--url <address>", "where guests reach it, through a proxy or a router", parseOrigin)
    .option("--max-players <n>", "how many may play", between(1, MAX_PLAYERS), DEFAULT_MAX_PLAYERS)
    .option("--data <dir>", "where to keep the autosave and the links (default: in ~/.modyard)")
    .option("--autosave-seconds <n>", "how often to save", between(1, 86_400), AUTOSAVE_SECONDS)
    .option("--fresh", "start a new world, and set the autosave aside")
    .option("--record <file>", "record the session, for `modyard replay`")
    .option(...JSON_OPTION)
    .action(async (world: string | undefined, options: HostingOptions) => {
      const { serveWorld } = await import("../serving/serve-world.ts");
      await serveWorld(world, options, terminal);
    });
}
