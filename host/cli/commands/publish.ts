import type { Command } from "commander";
import { HUB_OPTION, JSON_OPTION, printOutcome } from "../packages/outcome.ts";
import type { PublishOptions } from "../publishing/publish-package.ts";
import type { RekeyOptions } from "../publishing/rekey-mod.ts";
import type { Terminal } from "../terminal.ts";
import { DEFAULT_KEY_FILE } from "./keygen.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("publish")
    .description("upload a package to a hub, and wait for its audit")
    .argument("<package>", "a zip from `modyard pack`")
    .option(...HUB_OPTION)
    .option("--key <file>", `sign it with this (default, if it is unsigned: ${DEFAULT_KEY_FILE})`)
    .option("--no-wait", "do not wait for the audit")
    .option(...JSON_OPTION)
    .action(async (name: string, options: PublishOptions) => {
      const { publishPackage } = await import("../publishing/publish-package.ts");
      await publishPackage(name, options, terminal);
    });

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
