import { type Command, InvalidArgumentError } from "commander";
import { type OutputOptions, printOutcome } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { JSON_OPTION } from "./options.ts";

function zipName(name: string): string {
  if (/\.zip$/i.test(name)) return name;
  throw new InvalidArgumentError("A package's name must end in .zip.");
}

export function register(program: Command, terminal: Terminal): void {
  program
    .command("pack")
    .description("build and check a mod, and write it as a reproducible zip")
    .argument("<dir>", "the mod's folder")
    .option("--out <zip>", "the file to write (default: ID-VERSION.zip)", zipName)
    .option(...JSON_OPTION)
    .action(async (dir: string, options: OutputOptions & { out?: string }) => {
      const { packFolder } = await import("../packages/pack-folder.ts");
      printOutcome(
        terminal,
        options,
        await packFolder(dir, options.out, terminal.surroundings.cwd),
      );
    });
}
