import type { Command } from "commander";
import { JSON_OPTION, type OutputOptions, printOutcome } from "../packages/outcome.ts";
import type { Terminal } from "../terminal.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("lock")
    .description("write world.lock.json, keeping the versions that are locked already")
    .argument("<world>", "a world file")
    .option(...JSON_OPTION)
    .action(async (world: string, options: OutputOptions) => {
      const { lockWorld } = await import("../packages/mod-list.ts");
      printOutcome(terminal, options, await lockWorld(world, terminal));
    });
}
