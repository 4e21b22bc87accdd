import type { Difference } from "../../../kernel/state/opening/findings.ts";
import type { DormantData } from "../../runtime/saves/dormant.ts";
import type { Refusal, Started } from "../protocol.ts";

export const SAVE_EXTENSION = ".mysave";
export const MAX_NAME_LENGTH = 60;

/** The player's own names are kept apart from the game's, so that none can take another's place. */
export interface Slot {
  kind: "named" | "automatic";
  name: string;
  /** The save that was in the slot before the one that is there now. */
  isPrevious?: boolean;
}

export interface SaveListing {
  slot: Slot;
  savedAtMs: number;
  tick: number;
  bytes: number;
  /** Their ids, without `core`. */
  mods: string[];
}

export interface SavesStatus {
  /** The newest first. */
  listings: SaveListing[];
  /** What the running world was opened from, and how it differed. Absent for a new game. */
  opened?: { from: string; differences: Difference[] };
  dormant: DormantData[];
  /** What went wrong on the way to the running world. */
  problems: string[];
}

/** All are about the world that the server offers, and load under the mods that are running. */
export interface SaveCalls {
  /** Before the first `start`, which then begins a new game. The autosave is kept. */
  skipAutosave(): void;
  savesStatus(): Promise<SavesStatus>;
  /** Does nothing if the world has hardly moved since the last one. */
  autosave(): Promise<Refusal | undefined>;
  saveAs(name: string): Promise<Refusal | undefined>;
  loadSave(slot: Slot): Promise<Started | Refusal>;
  newGame(): Promise<Started | Refusal>;
  deleteSave(slot: Slot): Promise<Refusal | undefined>;
  exportSave(slot: Slot): Promise<{ file: Blob } | Refusal>;
  /** It is named after the file, and replaces no other save. */
  importSave(file: File): Promise<{ slot: Slot } | Refusal>;
  purgeDormant(mod: string): Promise<Refusal | undefined>;
}
