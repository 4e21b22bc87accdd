// One world's saves, in the browser's IndexedDB. Each write is one transaction.
import { createStore, del, entries, get, set, setMany } from "idb-keyval";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { newerFormatText } from "../../../kernel/formats/migrations.ts";
import { SAVE } from "../../runtime/saves/save-file.ts";
import { verifyStored } from "../../runtime/stored/container.ts";
import { KEPT_FORMAT, type KeptKind, newerFormatOf, stamped, unstamped } from "../stamp.ts";
import type { SaveListing, Slot } from "./protocol.ts";
import type { Setup } from "./setup.ts";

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

/** Throws `InputError` for a later version's record, which is then neither read nor replaced. */
function readKept<Kept>(kind: KeptKind, stored: unknown, label: string): Kept | undefined {
  const newer = newerFormatOf(stored);
  if (!newer) return unstamped(kind, stored);
  const message = newerFormatText(kind, newer, KEPT_FORMAT);
  throw new InputError([fileError(label, "newer-format", message)]);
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

  /** The newest first, without any that a later version has shelved. */
  async list(): Promise<SaveListing[]> {
    const all = await storing("Saves", () => entries<SaveKey>(this.#saves));
    const listings = all.flatMap(([[world, kind, name, age], stored]) => {
      const save = unstamped<ShelvedSave>("shelved-save", stored);
      if (world !== this.#world || !save) return [];
      const { file, ...about } = save;
      return { slot: { kind, name, isPrevious: age === "previous" }, bytes: file.size, ...about };
    });
    return listings.sort((a, b) => b.savedAtMs - a.savedAtMs);
  }

  async get(slot: Slot): Promise<ShelvedSave | undefined> {
    const stored = await storing(slot.name, () => get(this.#keyOf(slot), this.#saves));
    return readKept("shelved-save", stored, slot.name);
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
    const writes: [SaveKey, object][] = [[this.#keyOf(slot), stamped("shelved-save", save)]];
    if (replaced && !(await isDamaged(replaced))) {
      writes.push([this.#keyOf({ ...slot, isPrevious: true }), stamped("shelved-save", replaced)]);
    }
    await storing(slot.name, () => setMany(writes, this.#saves));
  }

  delete(slot: Slot): Promise<void> {
    return storing(slot.name, () => del(this.#keyOf(slot), this.#saves));
  }

  /** The player's own mods and choices, which belong to the world and not to any one save. */
  async getSetup(): Promise<Setup | undefined> {
    return readKept("setup", await storing("Mods", () => get(this.#world, this.#setups)), "Mods");
  }

  async putSetup(setup: Setup): Promise<void> {
    // It throws if a later version's is in the way.
    await this.getSetup();
    await storing("Mods", () => set(this.#world, stamped("setup", setup), this.#setups));
  }

  #keyOf({ kind, name, isPrevious }: Slot): SaveKey {
    return [this.#world, kind, name, isPrevious ? "previous" : "latest"];
  }
}
