import type { Command } from "commander";
import type { PlayOptions } from "../playing/play-world.ts";
import type { Terminal } from "../terminal.ts";
import {
  collect,
  FROM_HUB_OPTION,
  JSON_OPTION,
  parsePort,
  WITH_OPTION,
  WORLD_ARGUMENT,
} from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("play")
    .description("play a world or a mod in the browser")
    .argument(...WORLD_ARGUMENT)
    .option(...WITH_OPTION)
    .option("--offer <dir>", "list the mods in this folder, switched off (repeatable)", collect)
    .option(...FROM_HUB_OPTION)
    .option("--port <n>", "the port to listen on (default: 6639, if it is free)", parsePort)
    .option("--no-open", "do not open a browser")
    .option(...JSON_OPTION)
    .action(async (world: string | undefined, options: PlayOptions) => {
      const { playWorld } = await import("../playing/play-world.ts");
      await playWorld(world, options, terminal);
    });
}
