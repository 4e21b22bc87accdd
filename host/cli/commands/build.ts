import type { Command } from "commander";
import { type OutputOptions, printOutcome } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { JSON_OPTION } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("build")
    .description("check and compile a mod, and refresh its editor types")
    .argument("[dir]", "the mod's folder", ".")
    .option(...JSON_OPTION)
    .action(async (dir: string, options: OutputOptions) => {
      const { buildFolder } = await import("../authoring/build-folder.ts");
      printOutcome(terminal, options, await buildFolder(dir, terminal.surroundings.cwd));
    });
}
