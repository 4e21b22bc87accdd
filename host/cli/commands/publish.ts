import type { Command } from "commander";
import type { PublishOptions } from "../publishing/publish-package.ts";
import type { Terminal } from "../terminal.ts";
import { DEFAULT_KEY_FILE, HUB_OPTION, JSON_OPTION } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("publish")
    .description("upload a package to a hub, and wait for its audit")
    .argument("<zip>", "a package, from `modyard pack`")
    .option(...HUB_OPTION)
    .option("--key <file>", `sign it with this (default, if it is unsigned: ${DEFAULT_KEY_FILE})`)
    .option("--no-wait", "do not wait for the audit")
    .option(...JSON_OPTION)
    .action(async (name: string, options: PublishOptions) => {
      const { publishPackage } = await import("../publishing/publish-package.ts");
      await publishPackage(name, options, terminal);
    });
}
