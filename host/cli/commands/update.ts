import type { Command } from "commander";
import type { EditOptions } from "../packages/mod-list.ts";
import { FROM_HUB_OPTION, JSON_OPTION, printOutcome, YES_OPTION } from "../packages/outcome.ts";
import type { Terminal } from "../terminal.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("update")
    .description("lock the newest versions that fit a world")
    .argument("<world>", "a world file")
    .option(...FROM_HUB_OPTION)
    .option(...YES_OPTION)
    .option(...JSON_OPTION)
    .action(async (world: string, options: EditOptions) => {
      const { updateWorld } = await import("../packages/mod-list.ts");
      printOutcome(terminal, options, await updateWorld(world, options, terminal));
    });
}
