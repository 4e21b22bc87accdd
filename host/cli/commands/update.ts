import type { Command } from "commander";
import { printOutcome } from "../outcome.ts";
import type { EditOptions } from "../packages/mod-list.ts";
import type { Terminal } from "../terminal.ts";
import { FROM_HUB_OPTION, JSON_OPTION, WORLD_FILE_ARGUMENT, YES_OPTION } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("update")
    .description("lock the newest versions that fit a world")
    .argument(...WORLD_FILE_ARGUMENT)
    .option(...FROM_HUB_OPTION)
    .option(...YES_OPTION)
    .option(...JSON_OPTION)
    .action(async (world: string, options: EditOptions) => {
      const { updateWorld } = await import("../packages/mod-list.ts");
      printOutcome(terminal, options, await updateWorld(world, options, terminal));
    });
}
