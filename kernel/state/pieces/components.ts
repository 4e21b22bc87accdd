import type { Group } from "../../entities/group.ts";
import { namespaceOf } from "../../formats/names.ts";
import type { ComponentType } from "../../vocabulary/types.ts";
import { fillFields } from "../opening/fill-fields.ts";
import type { Opening } from "../opening/opening.ts";
import type { Piece } from "../piece.ts";
import type { WorldState } from "../world-state.ts";
import {
  type ComponentRow,
  componentRow,
  positionsBy,
  saveRows,
  someOf,
} from "./component-rows.ts";

/** Whether the world has no place for the row, whatever its entities. */
export function missingFor(state: WorldState, row: ComponentRow): string[] {
  const { component, provider, addedBy } = row;
  const type = state.vocabulary.components.find(component);
  const missing = [];
  if (!type) missing.push(namespaceOf(component));
  // With no provider a value reads as its default. Another provider inherits the values.
  else if (provider !== undefined && !type.provider) missing.push(provider);
  if (addedBy !== undefined && !state.mods.find(addedBy)) missing.push(addedBy);
  return missing;
}

/** Adds the component to as many as `addedBy` may pay for, and gives their row. */
function attach(opening: Opening, type: ComponentType, row: ComponentRow): ComponentRow {
  const { entities, mods } = opening.state;
  const payer = mods.named(row.addedBy as string);
  let room = payer.limits.attachments - payer.attachments;
  const byOutcome = positionsBy(row.ids, (id) => !entities.has(id, type) && room-- > 0);
  const refused = byOutcome.get(false);
  if (refused) opening.setAside(someOf(row, refused), [payer.id]);
  const attached = someOf(row, byOutcome.get(true) ?? []);
  entities.attach(type, attached.ids, payer);
  return attached;
}

/** The row's entities are all in the group. */
function restoreGroup(
  opening: Opening,
  group: Group,
  type: ComponentType,
  row: ComponentRow,
): void {
  if (group.classType.components.has(type)) {
    fillFields(opening, group, type, row);
  } else if (row.addedBy !== undefined) {
    fillFields(opening, group, type, attach(opening, type, row));
  } else {
    // Only a fragment of an added component can have a carrier here.
    const byCarrying = positionsBy(row.ids, (id) => opening.state.entities.has(id, type));
    fillFields(opening, group, type, someOf(row, byCarrying.get(true) ?? []));
    const lacking = byCarrying.get(false);
    if (!lacking) return;
    const mod = namespaceOf(group.classType.id);
    opening.setAside(someOf(row, lacking), [mod]);
    const text = `${group.classType.id} no longer carries ${type.name}.`;
    if (!opening.isWaking) opening.findings.note(mod, "component-removed", text);
  }
}

export const components: Piece<ComponentRow> = {
  name: "components",
  noun: ["component", "components"],
  sizeOf: ({ ids }) => ids.length,
  shape: componentRow,
  save: ({ entities }) =>
    entities.groups.flatMap((group) =>
      group.sortedComponents().flatMap(([type, rows]) => saveRows(group, type, rows)),
    ),
  restore(row, opening) {
    const { state, absentEntities } = opening;
    const missing = missingFor(state, row);
    const byHome = positionsBy(
      row.ids,
      (id) => state.entities.groupOf(id) ?? absentEntities.get(id),
    );
    for (const [home, positions] of byHome) {
      const some = someOf(row, positions);
      if (Array.isArray(home)) opening.setAside(some, [...new Set([...home, ...missing])]);
      else if (missing.length > 0) opening.setAside(some, [...new Set(missing)]);
      else restoreGroup(opening, home, state.vocabulary.components.named(row.component), some);
    }
  },
};
