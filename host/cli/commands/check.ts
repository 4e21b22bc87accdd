import type { Command } from "commander";
import { JSON_OPTION, type OutputOptions, printOutcome } from "../packages/outcome.ts";
import type { Terminal } from "../terminal.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("check")
    .description("validate a mod folder, a zip or a world")
    .argument("<path>", "a mod folder, a zip, a world file or a bundled world's name")
    .option(...JSON_OPTION)
    .action(async (path: string, options: OutputOptions) => {
      const { checkPath } = await import("../packages/check-path.ts");
      printOutcome(terminal, options, await checkPath(path, terminal.surroundings.cwd));
    });
}
