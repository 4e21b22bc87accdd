import { type Command, InvalidArgumentError } from "commander";
import { isModId } from "../../../kernel/formats/grammar.ts";
import { type OutputOptions, printOutcome } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { JSON_OPTION } from "./options.ts";

function modId(id: string): string {
  if (isModId(id)) return id;
  throw new InvalidArgumentError("A mod's id is 2 to 32 of a-z, 0-9 and _.");
}

export function register(program: Command, terminal: Terminal): void {
  program
    .command("import-map")
    .description("make a world from an OpenStreetMap export in GeoJSON")
    .argument("<file>", "the GeoJSON file")
    .requiredOption("--out <dir>", "a new or empty folder for the world")
    .option("--id <id>", "the id of the mod that holds the map", modId, "map")
    .option(...JSON_OPTION)
    .action(async (file: string, options: OutputOptions & { out: string; id: string }) => {
      const { importFile } = await import("../maps/import-file.ts");
      const { cwd } = terminal.surroundings;
      printOutcome(terminal, options, await importFile(file, options.out, options.id, cwd));
    });
}
