import type { Command } from "commander";
import type { OutputOptions } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { JSON_OPTION } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("test")
    .description("run a mod's scenario tests, which are JavaScript and are not sandboxed")
    .argument("[dir]", "the mod's folder", ".")
    .option(...JSON_OPTION)
    .action(async (dir: string, options: OutputOptions) => {
      const { testFolder } = await import("../authoring/test-folder.ts");
      await testFolder(dir, options, terminal);
    });
}
