import type { Command } from "commander";
import { type OutputOptions, printOutcome } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { JSON_OPTION, WORLD_FILE_ARGUMENT } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("lock")
    .description("write world.lock.json, keeping the versions that are locked already")
    .argument(...WORLD_FILE_ARGUMENT)
    .option(...JSON_OPTION)
    .action(async (world: string, options: OutputOptions) => {
      const { lockWorld } = await import("../packages/mod-list.ts");
      printOutcome(terminal, options, await lockWorld(world, terminal));
    });
}
