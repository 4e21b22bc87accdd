import type { Command } from "commander";
import { type OutputOptions, printOutcome } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { JSON_OPTION, WORLD_FILE_ARGUMENT } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("remove")
    .description("remove a mod from a world, and lock the rest")
    .argument("<id>", "a mod that the world lists")
    .argument(...WORLD_FILE_ARGUMENT)
    .option(...JSON_OPTION)
    .action(async (id: string, world: string, options: OutputOptions) => {
      const { removeMod } = await import("../packages/mod-list.ts");
      printOutcome(terminal, options, await removeMod(id, world, terminal));
    });
}
