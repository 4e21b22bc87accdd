import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { INSTALL_ROOT } from "../../disk/install-root.ts";
import { JSON_OPTION, type OutputOptions, printOutcome } from "../packages/outcome.ts";
import type { Terminal } from "../terminal.ts";

const TEMPLATES_FOLDER = join(INSTALL_ROOT, "sdk", "templates");

export function register(program: Command, terminal: Terminal): void {
  const template = new Option("--template <name>", "what to start from")
    .choices(readdirSync(TEMPLATES_FOLDER))
    .default("default");
  program
    .command("new")
    .description("start a mod in a new or empty folder")
    .argument("<dir>", "the folder, whose name becomes the mod's id")
    .addOption(template)
    .option(...JSON_OPTION)
    .action(async (dir: string, options: OutputOptions & { template: string }) => {
      const { scaffold } = await import("../authoring/scaffold.ts");
      const from = join(TEMPLATES_FOLDER, options.template);
      printOutcome(terminal, options, await scaffold(dir, from, terminal.surroundings.cwd));
    });
}
