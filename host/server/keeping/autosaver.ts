import type { Place } from "../../disk/file-access.ts";
import { writeOnThread } from "../../disk/write-on-thread.ts";
import { saveWorld } from "../../runtime/saves/save-world.ts";
import type { Room } from "../room.ts";
import type { DataFolder } from "./data-folder.ts";

export interface Saved {
  tick: number;
  place: Place;
}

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

  /** Throws InputError, and then the old save is as it was. */
  async save(): Promise<Saved> {
    while (this.#writing) await this.#writing;
    const saving = this.#write();
    const done = (): void => {
      this.#writing = undefined;
    };
    this.#writing = saving.then(done, done);
    return saving;
  }

  async #write(): Promise<Saved> {
    const { world, door, stage } = this.#room;
    // A half-stepped world may make no sense, so it must not take the last good save's place.
    const place = stage.isWhole ? this.#folder.autosave : this.#folder.failedSave;
    const { tick } = world;
    // First, because a saved player whom the door does not know would lose their place.
    this.#folder.keepDoor(door);
    const sections = saveWorld(world);
    await writeOnThread("server/keeping/save-thread", { place, sections }, sections.values());
    return { tick, place };
  }
}
