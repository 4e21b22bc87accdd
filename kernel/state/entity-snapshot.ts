import type { Group } from "../entities/group.ts";
import type { WorldState } from "./world-state.ts";

interface GroupSnapshot {
  owner: string;
  class: string;
  members: Uint8Array[];
  components: { name: string; columns: Uint8Array[]; addedBy: [number, string][] }[];
}

export interface EntitySnapshot {
  nextId: number;
  instanceIds: Map<number, string>;
  groups: GroupSnapshot[];
}

function snapshotGroup(group: Group): GroupSnapshot {
  const carried = group.sortedComponents().filter(([, rows]) => rows.count > 0);
  return {
    owner: group.owner.id,
    class: group.classType.id,
    members: group.members.save(),
    components: carried.map(([{ name }, rows]) => ({
      name,
      columns: rows.save(),
      addedBy: [...rows.addedBy].map(([entity, payer]) => [entity, payer.id]),
    })),
  };
}

export function snapshotEntities({ entities }: WorldState): EntitySnapshot {
  return {
    nextId: entities.nextId,
    instanceIds: new Map(entities.instanceIds),
    groups: entities.groups.filter(({ members }) => members.count > 0).map(snapshotGroup),
  };
}

export function restoreEntities(state: WorldState, snapshot: EntitySnapshot): void {
  const { entities, vocabulary, mods } = state;
  entities.nextId = snapshot.nextId;
  for (const saved of snapshot.groups) {
    const builtIn = [vocabulary.worldClass, vocabulary.playerClass];
    const classType =
      builtIn.find(({ id }) => id === saved.class) ?? vocabulary.classes.named(saved.class);
    const group = entities.group(mods.named(saved.owner), classType);
    group.members.load(saved.members);
    for (const { name, columns, addedBy } of saved.components) {
      const rows = entities.rows(group, vocabulary.components.named(name));
      rows.load(columns);
      for (const [entity, payer] of addedBy) {
        rows.addedBy.set(entity, mods.named(payer));
        mods.named(payer).attachments++;
      }
    }
    for (let row = 0; row < group.members.count; row++) {
      const entity = group.members.idAt(row);
      entities.enrol(entity, group, snapshot.instanceIds.get(entity));
    }
  }
}
