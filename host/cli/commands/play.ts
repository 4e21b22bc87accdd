import { type Command, InvalidArgumentError } from "commander";
import { FROM_HUB_OPTION, JSON_OPTION } from "../packages/outcome.ts";
import type { PlayOptions } from "../playing/play-world.ts";
import type { Terminal } from "../terminal.ts";

const MAX_PORT = 65_535;

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 0 to ${MAX_PORT}, in digits only.`);
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function register(program: Command, terminal: Terminal): void {
  program
    .command("play")
    .description("play a world or a mod in the browser")
    .argument("[world]", "a world file, a bundled world's name, or a mod's folder or zip")
    .option("--with <mod>", "also load this mod's folder or zip (repeatable)", collect)
    .option("--offer <folder>", "list the mods in this folder, switched off (repeatable)", collect)
    .option(...FROM_HUB_OPTION)
    .option("--port <n>", "the port to listen on (default: 6639, if it is free)", parsePort)
    .option("--no-open", "do not open a browser")
    .option(...JSON_OPTION)
    .action(async (world: string | undefined, options: PlayOptions) => {
      const { playWorld } = await import("../playing/play-world.ts");
      await playWorld(world, options, terminal);
    });
}
