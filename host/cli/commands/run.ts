import { type Command, Option } from "commander";
import type { RunOptions } from "../running/run-world.ts";
import type { Terminal } from "../terminal.ts";
import { collect, JSON_OPTION, parseTicks, WORLD_ARGUMENT } from "./options.ts";

const NEEDING_A_SAVE = ["purge", "reset", "portable"] as const;

export function register(program: Command, terminal: Terminal): void {
  program
    .command("run")
    .description("run a world or a mod without a display")
    .argument(...WORLD_ARGUMENT)
    .option("--ticks <n>", "how many ticks to run, at 60 a second", parseTicks, 600)
    .option("--seed <text>", "seed every random stream with this")
    .option("--load <file>", "go on from a save, even one made with other mods")
    .option("--save <file>", "save the world at the end, and keep the file's last good save")
    .option("--purge <mod>", "discard a mod's dormant data as the save opens (repeatable)", collect)
    .addOption(
      new Option(
        "--reset <occasion>",
        "undo what has this reset policy, as the save opens",
      ).choices(["session", "wipe"]),
    )
    .option("--portable", "open the save without mods' memories or the physics engine's bytes")
    .option("--record <file>", "write a recording of the run, for `modyard replay`")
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
