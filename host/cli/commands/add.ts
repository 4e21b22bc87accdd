import type { Command } from "commander";
import { printOutcome } from "../outcome.ts";
import type { EditOptions } from "../packages/mod-list.ts";
import type { Terminal } from "../terminal.ts";
import { FROM_HUB_OPTION, JSON_OPTION, WORLD_FILE_ARGUMENT, YES_OPTION } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("add")
    .description("add a mod to a world, and lock it")
    .argument("<id>", "a mod in the mods folder, in the bundle or on the hub: id or id@range")
    .argument(...WORLD_FILE_ARGUMENT)
    .option(...FROM_HUB_OPTION)
    .option(...YES_OPTION)
    .option(...JSON_OPTION)
    .action(async (id: string, world: string, options: EditOptions) => {
      const { addMod } = await import("../packages/mod-list.ts");
      printOutcome(terminal, options, await addMod(id, world, options, terminal));
    });
}
