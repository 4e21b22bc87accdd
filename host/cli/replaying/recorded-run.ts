import { withCommas } from "../../../kernel/formats/figures.ts";
import { type Place, placeAt } from "../../disk/file-access.ts";
import { checkPlaceFor } from "../../disk/stored-on-disk.ts";
import { removeAbandoned, writeFiles } from "../../disk/write-files.ts";
import { writeOnThread } from "../../disk/write-on-thread.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import type { LogLine } from "../../runtime/mod-log.ts";
import { Recorder } from "../../runtime/recording/recorder.ts";
import { RECORDING } from "../../runtime/recording/recording-file.ts";
import type { SaveReport } from "../../runtime/saves/open-save.ts";
import type { World } from "../../runtime/world.ts";
import type { Terminal } from "../terminal.ts";
import { threadedArchive } from "./threaded-archive.ts";

/** What `run --record` adds to a run. */
export class RecordedRun {
  readonly #place: Place;
  readonly #terminal: Terminal;
  #openingLog: LogLine[] | undefined = [];

  /** Looks at the file, before anything slow is done. Throws `InputError`. */
  constructor(file: string, terminal: Terminal) {
    this.#place = placeAt(terminal.surroundings.cwd, file);
    this.#terminal = terminal;
    checkPlaceFor(RECORDING, this.#place);
  }

  /** Wraps the world's listener, to keep what is logged before there is a world to record. */
  hearing(onLog: (line: LogLine) => void): (line: LogLine) => void {
    return (line) => {
      this.#openingLog?.push(line);
      onLog(line);
    };
  }

  /**
   * Records all that `run` does to the world, and writes the file. `run` awaits `pause` at times. It
   * may call `writeSoFar` between two ticks, and must then not end before that does.
   */
  async record(
    world: World,
    loaded: LoadedWorld,
    load: SaveReport | undefined,
    run: (pause: () => Promise<unknown>, writeSoFar: () => Promise<void>) => Promise<void>,
  ): Promise<void> {
    const archive = threadedArchive();
    try {
      const firstTick = world.tick;
      const recorder = new Recorder({ archive });
      recorder.begin(world, loaded, this.#openingLog);
      this.#openingLog = undefined;
      const writeSoFar = async (): Promise<void> => {
        const { file } = await recorder.pack(load);
        await writeOnThread("cli/replaying/write-thread", { place: this.#place, file }, [file]);
      };
      await run(() => recorder.caughtUp(), writeSoFar);
      const { file, startTick } = await recorder.pack(load);
      removeAbandoned(this.#place);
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
