import type { Command } from "commander";
import type { ReplayOptions } from "../replaying/replay-file.ts";
import type { Terminal } from "../terminal.ts";
import { JSON_OPTION, parseTicks } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("replay")
    .description("play a recording again without a display, and verify it")
    .argument("<file>", "a recording, from `modyard run --record` or a bug report")
    .option("--to <tick>", "seek to this tick, from the keyframe before it", parseTicks)
    .option("--trace", "show each entity I/O delivery in the ticks that are simulated")
    .option("--strict", "exit 1 if any mod faults")
    .option(...JSON_OPTION)
    .action(async (file: string, options: ReplayOptions) => {
      const { replayFile } = await import("../replaying/replay-file.ts");
      await replayFile(file, options, terminal);
    });
}
