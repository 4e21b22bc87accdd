import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { INSTALL_ROOT } from "../../disk/install-root.ts";
import { saveWorld } from "../../runtime/saves/save-world.ts";
import type { Room } from "../room.ts";
import type { DataFolder } from "./data-folder.ts";

/** Always the built file, because a thread cannot start from TypeScript. */
const ENTRY = join(INSTALL_ROOT, "dist", "host", "server", "keeping", "save-thread.js");

/** Writes a room's saves one after another. Only `saveWorld` runs on the thread that ticks. */
export class Autosaver {
  readonly #room: Room;
  readonly #folder: DataFolder;
  #writing: Promise<unknown> | undefined;

  constructor(room: Room, folder: DataFolder) {
    this.#room = room;
    this.#folder = folder;
  }

  get isWriting(): boolean {
    return this.#writing !== undefined;
  }

  /** Until no save is being written, however that ends. */
  async settled(): Promise<void> {
    while (this.#writing) await this.#writing;
  }

  /** Gives the tick that it saved. Throws InputError, and then the old save is as it was. */
  async save(): Promise<number> {
    while (this.#writing) await this.#writing;
    const saving = this.#write();
    const done = (): void => {
      this.#writing = undefined;
    };
    this.#writing = saving.then(done, done);
    return saving;
  }

  async #write(): Promise<number> {
    const { world, door } = this.#room;
    const { tick } = world;
    // First, because a saved player whom the door does not know would lose their place.
    this.#folder.keepDoor(door);
    const sections = saveWorld(world);
    const thread = new Worker(ENTRY, {
      execArgv: [],
      workerData: { place: this.#folder.autosave, sections },
      transferList: [...sections.values()].map(({ buffer }) => buffer as ArrayBuffer),
    });
    const [diagnostics] = await once(thread, "message");
    if (diagnostics.length > 0) throw new InputError(diagnostics);
    return tick;
  }
}
