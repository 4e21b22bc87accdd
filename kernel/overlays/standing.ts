import type { EntryOf } from "../formats/documents.ts";
import type { Pose } from "../space/pose.ts";
import { locate } from "./anchoring.ts";
import { type Change, isInstanceId, keyOf } from "./change.ts";
import type { LayerStack } from "./layer-stack.ts";

/** A placement that is in force, and whose anchor can be found. */
export interface Standing {
  origin: Change;
  entry: EntryOf<"place">;
  pose: Pose;
}

const listed = new WeakMap<LayerStack, { version: number; placements: readonly Standing[] }>();

export function standingOf(layers: LayerStack, key: string): Standing | undefined {
  const merged = isInstanceId(key) ? layers.instance(key) : undefined;
  if (merged?.entry.op !== "place") return undefined;
  const pose = locate(layers.registry, merged.entry.at);
  return "position" in pose ? { origin: merged.origin, entry: merged.entry, pose } : undefined;
}

/** In the order that a new world would place them. */
export function standingPlacements(layers: LayerStack): readonly Standing[] {
  const { version } = layers;
  const known = listed.get(layers);
  if (known?.version === version) return known.placements;
  const keys = new Set(layers.changes.map(({ entry }) => keyOf(entry)));
  const placements = [...keys].flatMap((key) => standingOf(layers, key) ?? []);
  listed.set(layers, { version, placements });
  return placements;
}
