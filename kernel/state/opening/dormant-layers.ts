// What was set aside of a held layer has nothing to wake into once its holder has gone.

import type { Delivery } from "../../io/delivery-queue.ts";
import { holderOf, type Instance } from "../../io/instances.ts";
import type { DormantRow } from "../piece.ts";
import { type ComponentRow, someOf } from "../pieces/component-rows.ts";
import { type EntitiesRow, someEntities } from "../pieces/entities.ts";
import type { ChangeRow } from "../pieces/layers.ts";

const ABOUT_ONE_THING = new Set(
  "changes placements instances damage bodies broken-welds breaks deliveries".split(" "),
);

/** The keys by which those pieces' rows name it. */
interface Naming {
  entity?: number;
  iid?: string;
  key?: string;
  holder?: string;
  scope?: string;
  delivery?: Delivery;
}

function rowsIn<Row>(dormant: readonly DormantRow[], piece: string): Row[] {
  return dormant.filter((one) => one.piece === piece).map(({ row }) => row as Row);
}

/** For a row that is about many entities. */
function withoutEntities(one: DormantRow, gone: ReadonlySet<unknown>): DormantRow[] {
  const { ids } = one.row as EntitiesRow | ComponentRow;
  const kept = [...ids.keys()].filter((position) => !gone.has(ids[position]));
  if (kept.length === 0) return [];
  const row =
    one.piece === "entities"
      ? someEntities(one.row as EntitiesRow, kept)
      : someOf(one.row as ComponentRow, kept);
  return [{ ...one, row }];
}

export function withoutLayers(
  dormant: readonly DormantRow[],
  isOver: (holder?: string) => boolean,
): DormantRow[] {
  const isHeld = ({ holder, scope, delivery }: Naming): boolean =>
    isOver(holder ?? holderOf(scope ?? delivery?.scope ?? ""));
  const changes = rowsIn<ChangeRow>(dormant, "changes").filter(isHeld);
  const members = rowsIn<Instance>(dormant, "instances").filter(isHeld);
  const gone = new Set<unknown>([
    ...changes.flatMap(({ entry }) => ("iid" in entry ? entry.iid : [])),
    ...members.map(({ entity }) => entity),
  ]);
  return dormant.flatMap((one) => {
    if (one.piece === "entities" || one.piece === "components") return withoutEntities(one, gone);
    if (!ABOUT_ONE_THING.has(one.piece)) return one;
    const row = one.row as Naming;
    return isHeld(row) || [row.entity, row.iid, row.key].some((id) => gone.has(id)) ? [] : one;
  });
}
