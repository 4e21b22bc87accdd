import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { type Command, Option } from "commander";
import { INSTALL_ROOT } from "../../disk/install-root.ts";
import { type Outcome, type OutputOptions, printOutcome } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { JSON_OPTION } from "./options.ts";

const TEMPLATES_FOLDER = join(INSTALL_ROOT, "sdk", "templates");
const EXAMPLES_FOLDER = join(INSTALL_ROOT, "examples");
const WORLDS_FOLDER = join(INSTALL_ROOT, "content", "worlds");

interface NewOptions extends OutputOptions {
  template: string;
  example?: string;
  world?: string;
}

async function create(dir: string, options: NewOptions, cwd: string): Promise<Outcome> {
  if (options.world) {
    const { newWorld } = await import("../packages/new-world.ts");
    return newWorld(dir, options.world, cwd);
  }
  const { copyExample, scaffold } = await import("../authoring/scaffold.ts");
  return options.example
    ? copyExample(dir, join(EXAMPLES_FOLDER, options.example), cwd)
    : scaffold(dir, join(TEMPLATES_FOLDER, options.template), cwd);
}

export function register(program: Command, terminal: Terminal): void {
  const template = new Option("--template <name>", "start a mod that is named after its folder")
    .choices(readdirSync(TEMPLATES_FOLDER))
    .default("default");
  const example = new Option("--example <name>", "copy a finished mod, which keeps its id")
    .choices(readdirSync(EXAMPLES_FOLDER))
    .conflicts("template");
  const world = new Option("--world <name>", "start a world, as a copy of a bundled one")
    .choices(readdirSync(WORLDS_FOLDER).map((file) => basename(file, ".json")))
    .conflicts(["template", "example"]);
  program
    .command("new")
    .description("start a mod or a world")
    .argument("<dir>", "a new or empty folder")
    .addOption(template)
    .addOption(example)
    .addOption(world)
    .option(...JSON_OPTION)
    .action(async (dir: string, options: NewOptions) => {
      printOutcome(terminal, options, await create(dir, options, terminal.surroundings.cwd));
    });
}
