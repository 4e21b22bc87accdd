// The world's files on disk: opening them, and changing their list of mods.
import { readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Place, placeAt, statOf } from "../../disk/file-access.ts";
import { MODS_FOLDER } from "../../disk/find-mods.ts";
import { findTarget, type Target } from "../../disk/find-target.ts";
import { inHome, nameFor } from "../../disk/home/home-folder.ts";
import { lastingNameOf } from "../../disk/home/world-notes.ts";
import { writeFiles } from "../../disk/write-files.ts";
import { asGuestsHaveIt } from "../../server/hosted-packages.ts";
import { DataFolder } from "../../server/keeping/data-folder.ts";
import type { Outcome } from "../outcome.ts";
import { openPlayable, type Playable } from "../playing/stock.ts";
import type { Terminal } from "../terminal.ts";

export interface ServedOptions {
  with?: string[];
  data?: string;
}

export class ServedWorld {
  readonly folder: DataFolder;
  readonly #name: string | undefined;
  readonly #target: Target;
  /** A bundled world cannot be changed, so changes go to a copy in the data folder. */
  readonly #copy: Place | undefined;
  readonly #options: ServedOptions;
  readonly #terminal: Terminal;

  /** It locks the data folder. Throws InputError. */
  constructor(name: string | undefined, options: ServedOptions, terminal: Terminal) {
    const { cwd } = terminal.surroundings;
    const target = findTarget(name, cwd);
    this.#name = name;
    this.#target = target;
    this.#options = options;
    this.#terminal = terminal;
    // Not beside the world, or whoever is given the world would be given its secrets.
    const usual = inHome("hosted", nameFor(lastingNameOf(target)));
    this.folder = new DataFolder(options.data === undefined ? usual : placeAt(cwd, options.data));
    if (target.kind === "bundled-world") {
      this.#copy = this.folder.placeOf(basename(target.label, ".json"), "world.json");
    }
  }

  /** As its files now stand. Throws InputError. */
  async open(): Promise<Playable> {
    const { cwd } = this.#terminal.surroundings;
    const copy = this.#copy && statOf(this.#copy) ? this.#copy : undefined;
    const playable = await openPlayable(copy?.path ?? this.#name, {
      cwd,
      with: this.#options.with,
    });
    if (copy) playable.notes.push(`This world's mods are as ${copy.label} lists them.`);
    return { ...playable, loaded: asGuestsHaveIt(playable.loaded) };
  }

  /** `command` is given the world file's path. Throws InputError, and then nothing has changed. */
  async edit(command: (path: string) => Promise<Outcome>): Promise<Outcome> {
    const copy = this.#copy;
    if (!copy) return command(this.#name ?? this.#target.path);
    const isNew = !statOf(copy);
    if (isNew) writeFiles([[copy, readFileSync(this.#target.path)]]);
    try {
      return await command(copy.path);
    } catch (error) {
      if (isNew) rmSync(copy.path);
      this.#terminal.note(`This world's mods folder is ${join(dirname(copy.label), MODS_FOLDER)}.`);
      throw error;
    }
  }
}
