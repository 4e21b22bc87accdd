import type { OverlayEntry } from "../formats/documents.ts";

/** In merge order: a later layer wins. A proposal has none: it waits in its builder's own. */
export const LAYERS = ["generated", "overlay", "canonical", "personal", "session"] as const;
export type Layer = (typeof LAYERS)[number];

/** An overlay entry in its layer. Plain data, and never changed. */
export interface Change {
  /** Its place in the order that changes were made. */
  readonly serial: number;
  readonly layer: Layer;
  /** What holds the layer, if it is one of those that go as a whole. */
  readonly holder?: string;
  /** The mod that owns what it places. The host stamps this, whatever the entry says. */
  readonly author: string;
  /** The id of the document that it came from. */
  readonly source: string;
  /** When it was made. */
  readonly tick: number;
  readonly entry: OverlayEntry;
}

export const TERRAIN_KEY = "terrain:";

/** The instance id or registry id that an entry is about. */
export function keyOf(entry: OverlayEntry): string {
  switch (entry.op) {
    case "modify":
    case "remove":
      return entry.target;
    case "building":
      return entry.reg;
    case "terrain":
      return TERRAIN_KEY;
    default:
      return entry.iid;
  }
}

export function isInstanceId(key: string): boolean {
  return key.includes("#");
}

export function byMergeOrder(a: Change, b: Change): number {
  return LAYERS.indexOf(a.layer) - LAYERS.indexOf(b.layer) || a.serial - b.serial;
}
