import type { Command } from "commander";
import { type OutputOptions, printOutcome } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { JSON_OPTION } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("verify")
    .description("check a package's hashes and signature")
    .argument("<package>", "a zip from `modyard pack`, or its unpacked folder")
    .option("--signer <key>", "fail unless this public key (ed25519:...) signed it")
    .option(...JSON_OPTION)
    .action(async (name: string, options: OutputOptions & { signer?: string }) => {
      const { verifyPackage } = await import("../packages/signatures.ts");
      printOutcome(
        terminal,
        options,
        verifyPackage(name, options.signer, terminal.surroundings.cwd),
      );
    });
}
