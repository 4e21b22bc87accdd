import type { Command } from "commander";
import { JSON_OPTION, type OutputOptions, printOutcome } from "../packages/outcome.ts";
import type { Terminal } from "../terminal.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("keep")
    .description("keep a mod in a private world although its hub has revoked it")
    .argument("<id>", "a revoked mod that the world loads")
    .argument("<world>", "a world file")
    .option(...JSON_OPTION)
    .action(async (id: string, world: string, options: OutputOptions) => {
      const { keepMod } = await import("../installing/locked-world.ts");
      printOutcome(terminal, options, keepMod(id, world, terminal.surroundings.cwd));
    });
}
