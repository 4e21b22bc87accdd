import type { Command } from "commander";
import { type OutputOptions, printOutcome } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { DEFAULT_KEY_FILE, JSON_OPTION } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("sign")
    .description("sign a package in place")
    .argument("<package>", "a zip from `modyard pack`, or its unpacked folder")
    .option("--key <file>", "a file from `modyard keygen`", DEFAULT_KEY_FILE)
    .option(...JSON_OPTION)
    .action(async (name: string, options: OutputOptions & { key: string }) => {
      const { signPackage } = await import("../packages/signatures.ts");
      printOutcome(terminal, options, signPackage(name, options.key, terminal.surroundings.cwd));
    });
}
