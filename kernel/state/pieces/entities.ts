import { WORLD_ENTITY } from "../../entities/entity-store.ts";
import type { Group } from "../../entities/group.ts";
import { listOf, must, optional, record, refined } from "../../formats/shapes.ts";
import type { Mod } from "../../mod/mod.ts";
import { standingOf } from "../../overlays/standing.ts";
import type { ClassType } from "../../vocabulary/types.ts";
import type { Opening } from "../opening/opening.ts";
import type { Piece } from "../piece.ts";
import { ascendingEntities, name } from "../value-shapes.ts";
import type { WorldState } from "../world-state.ts";
import { keptPlacements } from "./placements.ts";

/** Entities of one class and owner, all placed or else all spawned. */
export interface EntitiesRow {
  owner: string;
  class: string;
  ids: Uint32Array;
  /** One for each id, if they were placed. */
  instanceIds?: string[];
}

interface Census {
  seen: Set<number>;
  instanceIds: Set<string>;
  /** For each mod, how many have an instance id that no layer gave them. */
  strays: Map<Mod, number>;
}

const census = (): Census => ({ seen: new Set(), instanceIds: new Set(), strays: new Map() });

function rowsOf({ entities }: WorldState, { owner, classType, members }: Group): EntitiesRow[] {
  const all = members.ids.current.lanes.subarray(0, members.count) as Uint32Array;
  const placed = all.filter((id) => id !== WORLD_ENTITY && entities.instanceIds.has(id));
  const spawned = all.filter((id) => !entities.instanceIds.has(id));
  const instanceIds = Array.from(placed, (id) => entities.instanceIds.get(id) as string);
  const group = { owner: owner.id, class: classType.id };
  const rows = [
    { ...group, ids: placed, instanceIds },
    { ...group, ids: spawned },
  ];
  return rows.filter(({ ids }) => ids.length > 0);
}

export function someEntities(row: EntitiesRow, positions: number[]): EntitiesRow {
  const { instanceIds } = row;
  return {
    ...row,
    ids: Uint32Array.from(positions, (position) => row.ids[position]),
    ...(instanceIds && { instanceIds: positions.map((position) => instanceIds[position]) }),
  };
}

/** The host's own: players, sessions, and what a test has placed by hand. */
function admitsStray(opening: Opening, owner: Mod, instanceId: string): boolean {
  const { instanceIds, strays } = opening.scratch(census);
  const count = strays.get(owner) ?? 0;
  const isTaken = instanceIds.has(instanceId) || standingOf(opening.state.layers, instanceId);
  if (isTaken || count >= owner.limits.placements) return false;
  instanceIds.add(instanceId);
  strays.set(owner, count + 1);
  return true;
}

function admitsPlaced(opening: Opening, owner: Mod, row: EntitiesRow, position: number): boolean {
  const instanceId = row.instanceIds?.[position] as string;
  const placement = opening.scratch(keptPlacements).get(instanceId);
  if (!placement) return admitsStray(opening, owner, instanceId);
  const { entity, author } = placement;
  return entity === row.ids[position] && author === row.owner && placement.class === row.class;
}

function create(state: WorldState, owner: Mod, classType: ClassType, row: EntitiesRow): void {
  const { entities } = state;
  const ids = [...row.ids];
  const group = entities.group(owner, classType);
  group.members.insert(ids);
  for (const [type, start] of classType.components) entities.rows(group, type).insert(ids, start);
  for (const [position, id] of ids.entries())
    entities.enrol(id, group, row.instanceIds?.[position]);
}

export const entities: Piece<EntitiesRow> = {
  name: "entities",
  noun: ["entity", "entities"],
  sizeOf: ({ ids }) => ids.length,
  shape: refined(
    record<EntitiesRow>({
      owner: name,
      class: name,
      ids: ascendingEntities,
      instanceIds: optional(listOf(name)),
    }),
    ({ ids, instanceIds }) => !instanceIds || instanceIds.length === ids.length,
    "a list of entities that each have one instance id",
  ),
  save: (state) => state.entities.groups.flatMap((group) => rowsOf(state, group)),
  restore(row, opening) {
    const { state, absentEntities } = opening;
    const { classes, playerClass, sessionClass } = state.vocabulary;
    const { seen } = opening.scratch(census);
    const owner = state.mods.find(row.owner);
    const classType =
      [playerClass, sessionClass].find(({ id }) => id === row.class) ?? classes.find(row.class);
    const admitted: number[] = [];
    const refused: number[] = [];
    const admits = (mod: Mod, position: number): boolean =>
      row.instanceIds
        ? admitsPlaced(opening, mod, row, position)
        : mod.liveSpawns + admitted.length < mod.limits.spawnMax;
    for (const [position, id] of row.ids.entries()) {
      const isKnown = id > WORLD_ENTITY && id < state.entities.nextId;
      must(isKnown && !seen.has(id), "a list of entities that the world has made, each given once");
      seen.add(id);
      const hasPlace = owner && classType && !absentEntities.has(id) && admits(owner, position);
      (hasPlace ? admitted : refused).push(position);
    }
    if (owner && classType && admitted.length > 0) {
      create(state, owner, classType, someEntities(row, admitted));
    }
    if (refused.length === 0) return;
    const mods = opening.blame(row.owner, row.class);
    opening.setAside(someEntities(row, refused), mods);
    for (const position of refused) absentEntities.set(row.ids[position], mods);
  },
};
