import { extname } from "node:path";
import type { SaveReport } from "../../runtime/saves/open-save.ts";
import type { Room } from "../../server/room.ts";
import { RecordedRun } from "../replaying/recorded-run.ts";
import type { Terminal } from "../terminal.ts";

/** The whole file is written each time, so this keeps all the writing to about ten times its size. */
const GROWTH_BETWEEN_WRITES = 1.1;

/** A recording has one lock, so each change of mods starts another file: `a.myrec`, `a.2.myrec`… */
export class SessionRecording {
  readonly #file: string;
  readonly #terminal: Terminal;
  #count = 0;
  #next: RecordedRun | undefined;
  #finish: (() => Promise<void>) | undefined;
  #writeIfDue: (() => Promise<void>) | undefined;

  /** Looks at the file, before anything slow is done. Throws `InputError`. */
  constructor(file: string, terminal: Terminal) {
    this.#file = file;
    this.#terminal = terminal;
    this.prepare();
  }

  get #nextFile(): string {
    if (this.#count === 0) return this.#file;
    const ending = extname(this.#file);
    return `${this.#file.slice(0, this.#file.length - ending.length)}.${this.#count + 1}${ending}`;
  }

  /** Throws `InputError` if the next file could not be written. */
  prepare(): void {
    this.#next = new RecordedRun(this.#nextFile, this.#terminal);
  }

  /** Begins the prepared file. */
  begin({ world, loaded }: Room, load: SaveReport | undefined): void {
    const file = this.#nextFile;
    this.#count++;
    let stop: () => void;
    const stopped = new Promise<void>((resolve) => {
      stop = resolve;
    });
    const written = this.#next?.record(world, loaded, load, async (_, writeSoFar) => {
      const firstTick = world.tick;
      let writtenTicks = 0;
      let writing: Promise<unknown> | undefined;
      this.#writeIfDue = async () => {
        const ticks = world.tick - firstTick;
        if (writing || ticks < writtenTicks * GROWTH_BETWEEN_WRITES) return;
        writtenTicks = ticks;
        writing = writeSoFar();
        await writing.finally(() => {
          writing = undefined;
        });
      };
      await stopped;
      await Promise.allSettled([writing]);
    });
    this.#finish = async () => {
      stop();
      await written;
      this.#terminal.note(`Wrote the recording ${file}.`);
    };
  }

  /** Between two ticks, so that a server which is killed leaves most of it. Throws `InputError`. */
  async writeIfDue(): Promise<void> {
    await this.#writeIfDue?.();
  }

  /** Writes the file that was last begun. Throws `InputError`. */
  async end(): Promise<void> {
    const finish = this.#finish;
    this.#finish = undefined;
    this.#writeIfDue = undefined;
    await finish?.();
  }
}
