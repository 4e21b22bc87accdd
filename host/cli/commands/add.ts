import type { Command } from "commander";
import { JSON_OPTION, type OutputOptions, printOutcome, YES_OPTION } from "../packages/outcome.ts";
import type { Terminal } from "../terminal.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("add")
    .description("add a mod to a world, and lock it")
    .argument("<id>", "a mod in the mods folder beside the world or in the bundle: id or id@range")
    .argument("<world>", "a world file")
    .option(...YES_OPTION)
    .option(...JSON_OPTION)
    .action(async (id: string, world: string, options: OutputOptions & { yes?: boolean }) => {
      const { addMod } = await import("../packages/mod-list.ts");
      printOutcome(terminal, options, await addMod(id, world, { terminal, yes: options.yes }));
    });
}
