import { packStored, type Sections, type StoredKind, unpackStored } from "../stored/container.ts";

/**
 * A migration need rewrite only the portable sections, and the same rows within `dormant`. The
 * exact ones are never read by another engine.
 */
export const SAVE: StoredKind = { kind: "save", migrations: [], maxBytes: 512 * 1024 * 1024 };

/** How the names of the sections start that only the same mods on the same engine can use. */
export const EXACT = "exact/";
export const MEMORY = `${EXACT}memory/`;
/** The one section that is not encoded data: the physics engine's bytes, which are too many to copy. */
export const RAPIER = `${EXACT}rapier`;

/** Whether opening it needs `loadPhysics`, even under mods that have no bodies. */
export function hasPhysics(sections: Sections): boolean {
  return sections.has("players") || sections.has(RAPIER);
}

/** Compresses, so keep it off the thread that ticks. */
export function packSave(sections: Sections): Uint8Array {
  return packStored(SAVE, sections);
}

/** `file` is what errors call it. Throws `InputError`. */
export function unpackSave(bytes: Uint8Array, file: string): Sections {
  return unpackStored(SAVE, bytes, file);
}
