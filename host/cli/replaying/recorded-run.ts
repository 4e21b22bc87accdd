import { withCommas } from "../../../kernel/mod/fault.ts";
import { type Place, placeAt, writeFiles } from "../../disk/file-access.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import type { LogLine } from "../../runtime/mod-log.ts";
import { Recorder } from "../../runtime/recording/recorder.ts";
import type { World } from "../../runtime/world.ts";
import type { Terminal } from "../terminal.ts";
import { threadedArchive } from "./threaded-archive.ts";

/** What `run --record` adds to a run. */
export class RecordedRun {
  readonly #place: Place;
  readonly #terminal: Terminal;
  #openingLog: LogLine[] | undefined = [];

  constructor(file: string, terminal: Terminal) {
    this.#place = placeAt(terminal.surroundings.cwd, file);
    this.#terminal = terminal;
  }

  /** Wraps the world's listener, to keep what is logged before there is a world to record. */
  hearing(onLog: (line: LogLine) => void): (line: LogLine) => void {
    return (line) => {
      this.#openingLog?.push(line);
      onLog(line);
    };
  }

  /** Records all that `run` does to the world, and writes the file. `run` awaits `pause` at times. */
  async record(
    world: World,
    loaded: LoadedWorld,
    run: (pause: () => Promise<unknown>) => Promise<void>,
  ): Promise<void> {
    const archive = threadedArchive();
    try {
      const firstTick = world.tick;
      const recorder = new Recorder({ archive });
      recorder.begin(world, loaded, this.#openingLog);
      this.#openingLog = undefined;
      await run(() => recorder.caughtUp());
      const { file, startTick } = await recorder.pack();
      writeFiles([[this.#place, file]]);
      if (startTick === firstTick) return;
      this.#terminal.note(
        `The run is more than one recording can hold, so ${this.#place.label} starts at tick ${withCommas(startTick)}.`,
      );
    } finally {
      await archive.close();
    }
  }
}
