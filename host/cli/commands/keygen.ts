import type { Command } from "commander";
import { type OutputOptions, printOutcome } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { DEFAULT_KEY_FILE, JSON_OPTION } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("keygen")
    .description("make a key for signing packages")
    .option("--out <file>", "the new file to keep it in", DEFAULT_KEY_FILE)
    .option(...JSON_OPTION)
    .action(async (options: OutputOptions & { out: string }) => {
      const { makeKey } = await import("../packages/signatures.ts");
      printOutcome(terminal, options, makeKey(options.out, terminal.surroundings.cwd));
    });
}
