import type { Command } from "commander";
import { type OutputOptions, printOutcome } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { JSON_OPTION, WORLD_FILE_ARGUMENT } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("fetch")
    .description("get the mods that a world's lock names from its hub, and the hub's approvals")
    .argument(...WORLD_FILE_ARGUMENT)
    .option(...JSON_OPTION)
    .action(async (world: string, options: OutputOptions) => {
      const { fetchWorld } = await import("../installing/locked-world.ts");
      printOutcome(terminal, options, await fetchWorld(world, terminal.surroundings.cwd));
    });
}
