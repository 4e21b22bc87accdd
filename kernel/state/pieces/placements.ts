// What the layers had placed, so that a later opening can tell what is new, moved or gone. One
// that has been destroyed has a row too, which is what keeps it from being placed again.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { NO_ENTITY } from "../../entities/entity-store.ts";
import { optional, record } from "../../formats/shapes.ts";
import { type Standing, standingOf, standingPlacements } from "../../overlays/standing.ts";
import type { Pose } from "../../space/pose.ts";
import type { Piece } from "../piece.ts";
import { entity, name, pose } from "../value-shapes.ts";
import type { WorldState } from "../world-state.ts";

export interface PlacementRow {
  iid: string;
  author: string;
  class: string;
  /** 0 if it has been destroyed. */
  entity: number;
  /** Where its entry put it, and a digest of its entry's connections. */
  pose: Pose;
  wiring?: string;
}

const WIRING_DIGITS = 16;
const wiringDigests = new WeakMap<object, string>();
const lastRows = new WeakMap<readonly Standing[], PlacementRow[]>();

/** The rows of the placements that still stand, by instance id. */
export const keptPlacements = (): Map<string, PlacementRow> => new Map();

export function wiringOf({ entry: { conns } }: Standing): string | undefined {
  if (!conns?.length) return undefined;
  if (!wiringDigests.has(conns)) {
    const digest = bytesToHex(sha256(utf8ToBytes(JSON.stringify(conns))));
    wiringDigests.set(conns, digest.slice(0, WIRING_DIGITS));
  }
  return wiringDigests.get(conns);
}

function rowOf(standing: Standing, entity: number): PlacementRow {
  const { entry, origin, pose } = standing;
  const wiring = wiringOf(standing);
  const row = { iid: entry.iid, author: origin.author, class: entry.class, entity, pose };
  return wiring ? { ...row, wiring } : row;
}

/** The same frozen list, until the layers change or one of the entities does. */
function rowsOf({ layers, instances }: WorldState): PlacementRow[] {
  const standing = standingPlacements(layers);
  const entities = standing.map(({ entry }) => instances.withId(entry.iid)?.entity ?? NO_ENTITY);
  const last = lastRows.get(standing);
  if (last?.every((row, index) => row.entity === entities[index])) return last;
  const rows = standing.map((one, index) => rowOf(one, entities[index]));
  Object.freeze(rows);
  lastRows.set(standing, rows);
  return rows;
}

export const placements: Piece<PlacementRow> = {
  name: "placements",
  shape: record<PlacementRow>({
    iid: name,
    author: name,
    class: name,
    entity,
    pose,
    wiring: optional(name),
  }),
  save: rowsOf,
  restore(row, opening) {
    const kept = opening.scratch(keptPlacements);
    const now = standingOf(opening.state.layers, row.iid);
    if (now?.origin.author === row.author && now.entry.class === row.class && !kept.has(row.iid)) {
      kept.set(row.iid, row);
      return;
    }
    const mods = opening.blame(row.author, row.class);
    opening.setAside(row, mods);
    if (row.entity !== NO_ENTITY) opening.absentEntities.set(row.entity, mods);
    if (!opening.isWaking && opening.state.mods.find(mods[0])) {
      const say = ["placement is no longer there.", "placements are no longer there."] as const;
      opening.findings.tally(row.author, "placement-removed", say);
    }
  },
};
