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

const OF_INSTANCE = /^instance\/(0|[1-9][0-9]{0,14})\/(.+)$/;

/** An instance has the sections that a world does, but for the manifest, under names like this. */
export function instanceSection(instance: number, name: string): string {
  return `instance/${instance}/${name}`;
}

/** The shared world's sections, and by ascending number each instance's, under their own names. */
export function splitSections(all: Sections): {
  shared: Sections;
  instances: [number, Sections][];
} {
  const shared: Sections = new Map();
  const instances = new Map<number, Sections>();
  for (const [name, bytes] of all) {
    const [, digits, inner] = OF_INSTANCE.exec(name) ?? [];
    const number = Number(digits);
    if (!inner) shared.set(name, bytes);
    else instances.set(number, (instances.get(number) ?? new Map()).set(inner, bytes));
  }
  return { shared, instances: [...instances].sort(([a], [b]) => a - b) };
}

/** Whether opening it needs `loadPhysics`, even under mods that have no bodies. */
export function hasPhysics(sections: Sections): boolean {
  return sections.has("players") || sections.has("trips") || sections.has(RAPIER);
}

/** Compresses, so keep it off the thread that ticks. */
export function packSave(sections: Sections): Uint8Array {
  return packStored(SAVE, sections);
}

/** `file` is what errors call it. Throws `InputError`. */
export function unpackSave(bytes: Uint8Array, file: string): Sections {
  return unpackStored(SAVE, bytes, file);
}
