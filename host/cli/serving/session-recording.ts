import { extname } from "node:path";
import type { SaveReport } from "../../runtime/saves/open-save.ts";
import type { Room } from "../../server/room.ts";
import { RecordedRun } from "../replaying/recorded-run.ts";
import type { Terminal } from "../terminal.ts";

/** A recording has one lock, so each change of mods starts another file: `a.myrec`, `a.2.myrec`… */
export class SessionRecording {
  readonly #file: string;
  readonly #terminal: Terminal;
  #count = 0;
  #next: RecordedRun | undefined;
  #finish: (() => Promise<void>) | undefined;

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
    const written = this.#next?.record(world, loaded, load, () => stopped);
    this.#finish = async () => {
      stop();
      await written;
      this.#terminal.note(`Wrote the recording ${file}.`);
    };
  }

  /** Writes the file that was last begun. Throws `InputError`. */
  async end(): Promise<void> {
    const finish = this.#finish;
    this.#finish = undefined;
    await finish?.();
  }
}
