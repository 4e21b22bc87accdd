import type { Command } from "commander";
import { type OutputOptions, printOutcome } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { JSON_OPTION, WORLD_FILE_ARGUMENT } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("keep")
    .description("keep a mod in a private world although its hub has revoked it")
    .argument("<id>", "a revoked mod that the world loads")
    .argument(...WORLD_FILE_ARGUMENT)
    .option(...JSON_OPTION)
    .action(async (id: string, world: string, options: OutputOptions) => {
      const { keepMod } = await import("../installing/locked-world.ts");
      printOutcome(terminal, options, keepMod(id, world, terminal.surroundings.cwd));
    });
}
