// One world's saves, in the browser's IndexedDB. Each write is one transaction.
import { createStore, del, entries, get, set, setMany } from "idb-keyval";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { SAVE } from "../../runtime/saves/save-file.ts";
import { verifyStored } from "../../runtime/stored/container.ts";
import type { SaveListing, Slot } from "./protocol.ts";

export interface ShelvedSave extends Omit<SaveListing, "slot" | "bytes"> {
  file: Blob;
}

type SaveKey = [world: string, kind: Slot["kind"], name: string, age: "latest" | "previous"];

/** Turns a full or forbidden store into an `InputError`. */
async function storing<Result>(label: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    const message =
      error.name === "QuotaExceededError"
        ? "the browser has no more room for this site. Export and delete some saves."
        : `the browser's storage cannot be used: ${error.message}`;
    throw new InputError([fileError(label, "cannot-write", message)]);
  }
}

async function bytesOf({ file }: ShelvedSave): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

async function isDamaged(save: ShelvedSave): Promise<boolean> {
  try {
    verifyStored(SAVE, await bytesOf(save), "");
    return false;
  } catch (error) {
    return !(error instanceof InputError) || error.diagnostics[0].code !== "newer-format";
  }
}

export class SaveShelf {
  readonly #world: string;
  readonly #saves = createStore("modyard-saves", "saves");
  readonly #setups = createStore("modyard-setups", "setups");

  constructor(world: string) {
    this.#world = world;
  }

  /** The newest first. */
  async list(): Promise<SaveListing[]> {
    const all = await storing("Saves", () => entries<SaveKey, ShelvedSave>(this.#saves));
    return all
      .filter(([[world]]) => world === this.#world)
      .map(([[, kind, name, age], { file, ...about }]) => {
        return { slot: { kind, name, isPrevious: age === "previous" }, bytes: file.size, ...about };
      })
      .sort((a, b) => b.savedAtMs - a.savedAtMs);
  }

  get(slot: Slot): Promise<ShelvedSave | undefined> {
    return storing(slot.name, () => get<ShelvedSave>(this.#keyOf(slot), this.#saves));
  }

  async require(slot: Slot): Promise<ShelvedSave> {
    const save = await this.get(slot);
    if (save) return save;
    throw new InputError([fileError(slot.name, "cannot-read", "this save has been deleted.")]);
  }

  async read(slot: Slot): Promise<Uint8Array> {
    const save = await this.require(slot);
    return storing(slot.name, () => bytesOf(save));
  }

  /** The save that was there becomes the slot's previous one, unless it is damaged. */
  async put(slot: Slot, save: ShelvedSave): Promise<void> {
    const replaced = await this.get(slot);
    const writes: [SaveKey, ShelvedSave][] = [[this.#keyOf(slot), save]];
    if (replaced && !(await isDamaged(replaced))) {
      writes.push([this.#keyOf({ ...slot, isPrevious: true }), replaced]);
    }
    await storing(slot.name, () => setMany(writes, this.#saves));
  }

  delete(slot: Slot): Promise<void> {
    return storing(slot.name, () => del(this.#keyOf(slot), this.#saves));
  }

  /** The player's own mods and choices, which belong to the world and not to any one save. */
  getSetup<Setup>(): Promise<Setup | undefined> {
    return storing("Mods", () => get<Setup>(this.#world, this.#setups));
  }

  putSetup(setup: unknown): Promise<void> {
    return storing("Mods", () => set(this.#world, setup, this.#setups));
  }

  #keyOf({ kind, name, isPrevious }: Slot): SaveKey {
    return [this.#world, kind, name, isPrevious ? "previous" : "latest"];
  }
}
