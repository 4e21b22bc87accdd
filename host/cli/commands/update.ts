import type { Command } from "commander";
import { JSON_OPTION, type OutputOptions, printOutcome, YES_OPTION } from "../packages/outcome.ts";
import type { Terminal } from "../terminal.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("update")
    .description("lock the newest versions that fit a world")
    .argument("<world>", "a world file")
    .option(...YES_OPTION)
    .option(...JSON_OPTION)
    .action(async (world: string, options: OutputOptions & { yes?: boolean }) => {
      const { updateWorld } = await import("../packages/mod-list.ts");
      printOutcome(terminal, options, await updateWorld(world, { terminal, yes: options.yes }));
    });
}
