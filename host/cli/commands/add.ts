import type { Command } from "commander";
import type { EditOptions } from "../packages/mod-list.ts";
import { FROM_HUB_OPTION, JSON_OPTION, printOutcome, YES_OPTION } from "../packages/outcome.ts";
import type { Terminal } from "../terminal.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("add")
    .description("add a mod to a world, and lock it")
    .argument("<id>", "a mod in the mods folder, in the bundle or on the hub: id or id@range")
    .argument("<world>", "a world file")
    .option(...FROM_HUB_OPTION)
    .option(...YES_OPTION)
    .option(...JSON_OPTION)
    .action(async (id: string, world: string, options: EditOptions) => {
      const { addMod } = await import("../packages/mod-list.ts");
      printOutcome(terminal, options, await addMod(id, world, options, terminal));
    });
}
