import type { ModSet } from "../../packages/mod-set.ts";
import type { Sections } from "../stored/container.ts";
import { decodeData } from "../stored/section-data.ts";
import { World, type WorldOptions, type WorldSnapshot } from "../world.ts";

export interface OpenOptions extends WorldOptions {
  /** What errors call the save. */
  file?: string;
}

export interface SaveReport {
  isExact: boolean;
  differences: { mod?: string; kind: string; text: string }[];
  dormant: { mod: string }[];
}

export function openSave(
  modSet: ModSet,
  sections: Sections,
  { file = "save", ...options }: OpenOptions = {},
): { world: World; report: SaveReport } {
  const snapshot = decodeData(sections.get("world") as Uint8Array, { file, section: "world" });
  const world = World.restore(modSet, snapshot as WorldSnapshot, options);
  return { world, report: { isExact: true, differences: [], dormant: [] } };
}
