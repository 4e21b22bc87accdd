// Broken welds, breaks that are under way, and damage that a reset policy will undo.
import type { ResetPolicy } from "../../formats/documents.ts";
import { between, listOf, oneOf, optional, record, whole } from "../../formats/shapes.ts";
import { joinsOf } from "../../overlays/anchoring.ts";
import type { DamageRow } from "../../overlays/damage-rows.ts";
import { FIRST_WELD } from "../../physics/joints/link.ts";
import type { Piece } from "../piece.ts";
import { entity, name, tick } from "../value-shapes.ts";
import type { WorldState } from "../world-state.ts";
import { keptPlacements } from "./placements.ts";

interface WeldRow {
  iid: string;
  /** The instance ids of its ends. The world is not listed. */
  ends: string[];
}

export interface BreakRow {
  entity: number;
  /** Its health has run out, and it waits its turn to break. */
  due?: { instigator: number };
  /** How many breaks led to its being spawned. */
  generation?: number;
}

function weldsByIid({ layers }: WorldState): Map<string, { order: number; ends: string[] }> {
  const welds = joinsOf(layers).map(({ origin, entry: { iid, a, b } }) => {
    const ends = [a, b].filter((end) => end !== "@world");
    return [iid, { order: FIRST_WELD + origin.serial, ends }] as const;
  });
  return new Map(welds);
}

export const brokenWelds: Piece<WeldRow> = {
  name: "broken-welds",
  shape: record<WeldRow>({ iid: name, ends: listOf(name, 2) }),
  save(state) {
    const { broken } = state.physics.welds;
    const welds = broken.size > 0 ? [...weldsByIid(state)] : [];
    return welds.flatMap(([iid, { order, ends }]) => (broken.has(order) ? { iid, ends } : []));
  },
  restore(row, opening) {
    if (opening.isExact) return;
    const weld = opening.scratch(weldsByIid).get(row.iid);
    if (weld) opening.state.physics.welds.broken.add(weld.order);
    else opening.setAside(row, opening.blame(row.iid, ...row.ends));
  },
  finish({ state, isExact }) {
    if (!isExact && state.physics.welds.isNeeded) state.physics.welds.survey();
  },
};

export const breaks: Piece<BreakRow> = {
  name: "breaks",
  shape: record<BreakRow>({
    entity,
    due: optional(record<NonNullable<BreakRow["due"]>>({ instigator: entity })),
    generation: optional(whole(1)),
  }),
  save({ damage }) {
    const { due, generations } = damage.breakages.snapshot();
    return [
      ...due.map(([id, instigator]) => ({ entity: id, due: { instigator } })),
      ...generations.map(([id, generation]) => ({ entity: id, generation })),
    ];
  },
  restore(row, opening) {
    if (!opening.hasEntity(row.entity, row)) return;
    const { breakages } = opening.state.damage;
    if (row.due) breakages.schedule(row.entity, row.due.instigator);
    if (row.generation) breakages.restore({ due: [], generations: [[row.entity, row.generation]] });
  },
};

const seconds = optional(between(0, Number.MAX_VALUE));

export const damageRows: Piece<DamageRow> = {
  name: "damage",
  shape: record<DamageRow>({
    key: name,
    author: name,
    kind: oneOf("health", "removed"),
    tick,
    reset: record<ResetPolicy>({
      mode: oneOf("never", "ttl", "session", "wipe"),
      ttlS: seconds,
      regrow: optional(oneOf("instant", "eased")),
      easeS: seconds,
    }),
  }),
  save: (state) => state.damageRows.all,
  restore(row, opening) {
    const rows = opening.state.damageRows;
    const isKept = opening.scratch(keptPlacements).has(row.key);
    if (isKept && !rows.of(row.key)) rows.put(row);
    else opening.setAside(row, opening.blame(row.author, row.key));
  },
};
