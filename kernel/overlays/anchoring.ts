import type { EntryOf, Location, QuarantineDocument } from "../formats/documents.ts";
import { WORLD_RADIUS_M } from "../formats/space.ts";
import { within } from "../space/clamp.ts";
import { add, NO_ROTATION, type Pose, subtract } from "../space/pose.ts";
import { type Change, isInstanceId, keyOf } from "./change.ts";
import type { LayerStack } from "./layer-stack.ts";
import type { Merged } from "./merge.ts";
import type { BaseRegistry, LostAnchor } from "./registry.ts";

export type QuarantineItem = QuarantineDocument["items"][number];

/** Offsets use the world's axes, and a thing stays where it was when its anchor is redrawn. */
export function locate(registry: BaseRegistry, at: Location): Pose | LostAnchor {
  const rotation = at.rot ?? NO_ROTATION;
  if ("world" in at) return { position: at.world, rotation };
  const anchor = registry.resolve(at.reg);
  if (!("entry" in anchor)) return anchor;
  const position = add(subtract(anchor.entry.position, anchor.moved), at.offset);
  // Aliases can move an anchor any distance.
  return { position: within(position, WORLD_RADIUS_M), rotation };
}

function isStanding(layers: LayerStack, iid: string): boolean {
  const entry = layers.instance(iid)?.entry;
  return (
    iid === "@world" || (entry?.op === "place" && "position" in locate(layers.registry, entry.at))
  );
}

/** The welds and links that are in force, and whose ends both stand. */
export function joinsOf(
  layers: LayerStack,
  among: readonly Change[] = layers.joins,
): (Merged & { entry: EntryOf<"weld" | "link"> })[] {
  return among.flatMap((change) => {
    const { entry } = change;
    if (entry.op !== "weld" && entry.op !== "link") return [];
    const holds = layers.instance(entry.iid)?.origin === change;
    const hasEnds = holds && isStanding(layers, entry.a) && isStanding(layers, entry.b);
    return hasEnds ? [{ origin: change, entry }] : [];
  });
}

function lossOf(layers: LayerStack, change: Change): LostAnchor | undefined {
  const { entry } = change;
  const key = keyOf(entry);
  if (entry.op === "terrain") return undefined;
  if (!isInstanceId(key)) {
    const anchor = layers.registry.resolve(key);
    return "entry" in anchor ? undefined : anchor;
  }
  const isMade = (iid: string): boolean =>
    iid === "@world" || layers.changesTo(iid).some((other) => "iid" in other.entry);
  const needed = entry.op === "weld" || entry.op === "link" ? [entry.a, entry.b] : [key];
  const missing = entry.op === "place" ? undefined : needed.find((iid) => !isMade(iid));
  if (missing) return { reason: `this world has no ${missing}`, suggest: [] };

  const merged = entry.op === "place" ? layers.instance(key) : undefined;
  if (merged?.origin !== change || merged.entry.op !== "place") return undefined;
  const pose = locate(layers.registry, merged.entry.at);
  return "position" in pose ? undefined : pose;
}

/** Entries that are set aside because what they were attached to is gone. None is deleted. */
export function quarantineOf(layers: LayerStack): QuarantineItem[] {
  return layers.changes.flatMap((change) => {
    const loss = lossOf(layers, change);
    if (!loss) return [];
    const suggest = loss.suggest.length > 0 ? { suggest: loss.suggest } : {};
    return [{ source: change.source, key: keyOf(change.entry), reason: loss.reason, ...suggest }];
  });
}
