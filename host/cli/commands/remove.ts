import type { Command } from "commander";
import { JSON_OPTION, type OutputOptions, printOutcome } from "../packages/outcome.ts";
import type { Terminal } from "../terminal.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("remove")
    .description("remove a mod from a world, and lock the rest")
    .argument("<id>", "a mod that the world lists")
    .argument("<world>", "a world file")
    .option(...JSON_OPTION)
    .action(async (id: string, world: string, options: OutputOptions) => {
      const { removeMod } = await import("../packages/mod-list.ts");
      printOutcome(terminal, options, await removeMod(id, world, terminal));
    });
}
