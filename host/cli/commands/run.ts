import { type Command, InvalidArgumentError, Option } from "commander";
import { JSON_OPTION } from "../packages/outcome.ts";
import type { RunOptions } from "../running/run-world.ts";
import type { Terminal } from "../terminal.ts";

/** Mods see the tick as a 32-bit number. */
const MAX_TICKS = 0xffff_ffff;

export function parseTicks(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_TICKS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 0 to ${MAX_TICKS}, in digits only.`);
}

const NEEDING_A_SAVE = ["purge", "reset", "portable"] as const;

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function register(program: Command, terminal: Terminal): void {
  program
    .command("run")
    .description("run a world or a mod without a display")
    .argument("[world]", "a world file, a bundled world's name, or a mod's folder or zip")
    .option("--ticks <n>", "how many ticks to run, at 60 a second", parseTicks, 600)
    .option("--seed <text>", "seeds every random stream")
    .option("--load <file>", "go on from a save, even one made with other mods")
    .option("--save <file>", "save the world at the end, and keep the file's last good save")
    .option("--purge <mod>", "discard a mod's dormant data as the save opens", collect)
    .addOption(
      new Option("--reset <occasion>", "undo what resets then, as the save opens").choices([
        "session",
        "wipe",
      ]),
    )
    .option("--portable", "open the save without mods' memories or the physics engine's bytes")
    .option("--record <file>", "write a recording of the run, for `replay`")
    .option("--trace", "show each entity I/O delivery")
    .option("--profile [file]", "show where fuel and time go, and write a flame graph to the file")
    .option("--strict", "exit 1 if any mod faults")
    .option(...JSON_OPTION)
    .action(async (world: string | undefined, options: RunOptions, command: Command) => {
      const stray = NEEDING_A_SAVE.find((name) => options[name] !== undefined);
      if (stray && options.load === undefined) command.error(`error: --${stray} needs --load.`);
      const { runWorld } = await import("../running/run-world.ts");
      await runWorld(world, options, terminal);
    });
}
