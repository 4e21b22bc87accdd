import type { Command } from "commander";
import { printOutcome } from "../outcome.ts";
import type { RekeyOptions } from "../publishing/rekey-mod.ts";
import type { Terminal } from "../terminal.ts";
import { DEFAULT_KEY_FILE, HUB_OPTION, JSON_OPTION } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("rekey")
    .description("hand a mod's name on a hub from your key to a new one")
    .argument("<id>", "a mod that you have published")
    .requiredOption("--to <file>", "the new key, from `modyard keygen --out`")
    .option("--key <file>", "the key that owns it now", DEFAULT_KEY_FILE)
    .option(...HUB_OPTION)
    .option(...JSON_OPTION)
    .action(async (id: string, options: RekeyOptions) => {
      const { rekeyMod } = await import("../publishing/rekey-mod.ts");
      printOutcome(terminal, options, await rekeyMod(id, options, terminal.surroundings.cwd));
    });
}
