import type { Command } from "commander";
import { type OutputOptions, printOutcome } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { JSON_OPTION } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("check")
    .description("validate a mod folder, a zip or a world")
    .argument("<path>", "a world file, a bundled world's name, or a mod's folder or zip")
    .option(...JSON_OPTION)
    .action(async (path: string, options: OutputOptions) => {
      const { checkPath } = await import("../packages/check-path.ts");
      printOutcome(terminal, options, await checkPath(path, terminal.surroundings.cwd));
    });
}
