import { type Command, Option } from "commander";
import type { DevOptions } from "../developing/develop-folder.ts";
import type { Terminal } from "../terminal.ts";
import { parsePort, WITH_OPTION } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  const headless = new Option("--headless", "run it here, without a browser, and show its log");
  program
    .command("dev")
    .description("play a mod, and reload it each time that a file is saved")
    .argument("[dir]", "the mod's folder", ".")
    .option("--world <world>", 'a world file or a bundled world, such as "town" (default: flat)')
    .option(...WITH_OPTION)
    .option("--port <n>", "the port to listen on (default: any that is free)", parsePort)
    .option("--no-open", "do not open a browser")
    .addOption(headless.conflicts("port"))
    .action(async (dir: string, options: DevOptions) => {
      const { developFolder } = await import("../developing/develop-folder.ts");
      await developFolder(dir, options, terminal);
    });
}
