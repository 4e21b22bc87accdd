import { packStored, type Sections, type StoredKind, unpackStored } from "../stored/container.ts";

export const SAVE: StoredKind = { kind: "save", migrations: [], maxBytes: 512 * 1024 * 1024 };

/** Compresses, so keep it off the thread that ticks. */
export function packSave(sections: Sections): Uint8Array {
  return packStored(SAVE, sections);
}

/** `file` is what errors call it. Throws `InputError`. */
export function unpackSave(bytes: Uint8Array, file: string): Sections {
  return unpackStored(SAVE, bytes, file);
}
