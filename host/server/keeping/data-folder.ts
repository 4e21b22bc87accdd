// What a hosted world keeps between runs: its autosave and its door.
import { chmodSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { listOf, matching, oneOf, optional, record, text } from "../../../kernel/formats/shapes.ts";
import { accessing, type Place, statOf } from "../../disk/file-access.ts";
import { lockFolder } from "../../disk/folder-lock.ts";
import { type RecordKind, readRecord, recordText } from "../../disk/home/home-folder.ts";
import { previousOf, readSaveFile } from "../../disk/save-on-disk.ts";
import { writeFiles } from "../../disk/write-files.ts";
import { MAX_NAME_LENGTH } from "../../net/wire/message-shapes.ts";
import { arrivalShape } from "../../runtime/recording/input-shape.ts";
import type { Sections } from "../../runtime/stored/container.ts";
import { Door, type DoorRecord, type KnownGuest } from "../door.ts";

const hex = matching<string>(
  (value) => typeof value === "string" && /^[0-9a-f]{32,64}$/.test(value),
  "a secret or a hash",
);

const DOOR: RecordKind<DoorRecord> = {
  kind: "door",
  fields: {
    invite: hex,
    owner: hex,
    guests: listOf(
      record<KnownGuest>({
        account: hex,
        name: text(MAX_NAME_LENGTH),
        standing: oneOf("guest", "pass", "kicked"),
        leftAt: optional(arrivalShape),
      }),
    ),
  },
  loss: "this world's links, who was kicked, and where each guest was",
};

export class DataFolder {
  readonly autosave: Place;
  /** For a world whose step has failed. Nothing reads it until its owner renames it. */
  readonly failedSave: Place;
  readonly unlock: () => void;
  readonly #folder: Place;
  readonly #door: Place;
  #doorText: string | undefined;

  /** Makes it if need be, and keeps other servers out until `unlock`. Throws InputError. */
  constructor(folder: Place) {
    this.#folder = folder;
    this.autosave = this.placeOf("autosave");
    this.failedSave = this.placeOf("autosave.failed");
    this.#door = this.placeOf("door.json");
    accessing(folder.label, "write", () =>
      mkdirSync(folder.path, { recursive: true, mode: 0o700 }),
    );
    this.unlock = lockFolder(folder, "server");
  }

  placeOf(...names: string[]): Place {
    return { path: join(this.#folder.path, ...names), label: join(this.#folder.label, ...names) };
  }

  /** A new one is written at once, so that a link which has been given out always works. */
  openDoor(): Door {
    const door = new Door(readRecord(DOOR, this.#door));
    this.keepDoor(door);
    accessing(this.#door.label, "write", () => chmodSync(this.#door.path, 0o600));
    return door;
  }

  /** Throws InputError. */
  keepDoor({ record }: Door): void {
    const content = recordText(DOOR, record);
    if (content !== this.#doorText) writeFiles([[this.#door, content]]);
    this.#doorText = content;
  }

  /** The autosave or, if that has been moved away, the one before. Throws InputError. */
  readAutosave(): { file: string; sections: Sections } | undefined {
    const place = this.#saves().at(0);
    try {
      return place && { file: place.label, sections: readSaveFile(place) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const [problem] = error.diagnostics;
      const fix = "Move it away to go on without it, or add --fresh to start a new world.";
      const message = `${problem.message} It has not been touched. ${fix}`;
      throw new InputError([{ ...problem, message }]);
    }
  }

  /** Moves the autosaves out of the next ones' way, and gives their new names. */
  setAside(when: Date): string[] {
    const suffix = `.${when.toISOString().replaceAll(":", "-")}`;
    return this.#saves().map(({ path, label }) => {
      accessing(label, "write", () => renameSync(path, path + suffix));
      return label + suffix;
    });
  }

  #saves(): Place[] {
    return [this.autosave, previousOf(this.autosave)].filter((place) => statOf(place));
  }
}
