import { byCodeUnit } from "../formats/names.ts";
import type { Mod } from "../mod/mod.ts";
import type { ClassType, ComponentType } from "../vocabulary/types.ts";
import { Rows } from "./rows.ts";

/**
 * The entities of one class that one mod owns. Authority, billing and quarantine all depend on
 * owner and class alone, so they are decided once a group rather than once a row. An entity never
 * changes group: a component added later gets rows of its own, so tagging cannot reorder anything.
 */
export class Group {
  readonly owner: Mod;
  readonly classType: ClassType;
  readonly members = new Rows();
  /** A component of the class has a row for every member; any other has a row for some. */
  readonly components = new Map<ComponentType, Rows>();
  /** The mods that the owner pays to process these entities, and the fuel for each entity. */
  readonly allowances = new Map<Mod, number>();
  /** How many members the owner can pay for this tick. Those mods see no more. */
  funded = 0;
  /** Changes when a row is added or removed. */
  version = 0;
  /** Whole columns have been written since the state hash was last computed. */
  rewritten = false;

  constructor(owner: Mod, classType: ClassType) {
    this.owner = owner;
    this.classType = classType;
    for (const type of classType.components.keys()) {
      this.components.set(type, new Rows(type));
      const { provider, document } = type;
      if (!provider || provider === owner || !document.fuelPerCarrier) continue;
      this.allowances.set(provider, (this.allowances.get(provider) ?? 0) + document.fuelPerCarrier);
    }
  }

  /** Handles ascend with names, so this is name order. */
  sortedComponents(): [ComponentType, Rows][] {
    return [...this.components].sort(([a], [b]) => a.handle - b.handle);
  }
}

export function byOwnerThenClass(a: Group, b: Group): number {
  return byCodeUnit(a.owner.id, b.owner.id) || byCodeUnit(a.classType.id, b.classType.id);
}
