import { ENTITIES_PER_BLOCK } from "../entities/entity-store.ts";
import type { Group } from "../entities/group.ts";
import type { Rows } from "../entities/rows.ts";
import { writeBody } from "../physics/saving.ts";
import { DigestWriter } from "./digest-writer.ts";
import type { WorldState } from "./world-state.ts";

const TAG_BYTES = 8;

/** Short digests stand in for names, so that the hash does not depend on what else is loaded. */
function tagOf(name: string): Uint8Array {
  return new DigestWriter().text(name).digest().subarray(0, TAG_BYTES);
}

interface GroupPlan {
  tag: Uint8Array;
  components: { tag: Uint8Array; rows: Rows }[];
}

function planOf(group: Group): GroupPlan {
  const hashed = group.sortedComponents().filter(([type]) => !type.document.cosmetic);
  return {
    tag: tagOf(`${group.owner.id} ${group.classType.id}`),
    components: hashed.map(([type, rows]) => ({ tag: tagOf(type.name), rows })),
  };
}

function writeComponents(writer: DigestWriter, entity: number, plan: GroupPlan): void {
  for (const { tag, rows } of plan.components) {
    const row = rows.rowOf(entity);
    if (row < 0) continue;
    writer.raw(tag);
    for (const { current, layout } of rows.columns) {
      writer.raw(current.bytes, row * layout.bytes, layout.bytes);
    }
    const payer = rows.addedBy.get(entity);
    if (payer) writer.text(payer.id);
  }
}

function digestBlock(state: WorldState, block: number, plans: Map<Group, GroupPlan>): Uint8Array {
  const { entities: store, instances } = state;
  const writer = new DigestWriter();
  const first = block * ENTITIES_PER_BLOCK;
  for (let entity = first; entity < first + ENTITIES_PER_BLOCK; entity++) {
    const group = store.groupOf(entity);
    if (!group) continue;
    const plan = plans.get(group) ?? planOf(group);
    plans.set(group, plan);
    writer.u32(entity).raw(plan.tag);
    const instanceId = store.instanceIds.get(entity);
    const instance = instances.of(entity);
    if (instanceId === undefined && !instance) writer.u32(0);
    else writer.text(JSON.stringify([instanceId, instance]));
    writeComponents(writer, entity, plan);
    writeBody(writer, state.physics, entity);
  }
  return writer.digest();
}

/** Entities by ascending id, components by name, fields by name. Only changed blocks are read. */
export function writeEntities(writer: DigestWriter, state: WorldState): void {
  const store = state.entities;
  for (const group of store.groups) {
    if (!group.rewritten) continue;
    for (let row = 0; row < group.members.count; row++) store.markChanged(group.members.idAt(row));
    group.rewritten = false;
  }
  const plans = new Map<Group, GroupPlan>();
  writer.u32(store.nextId).u32(store.blocks.size);
  for (const [number, block] of [...store.blocks].sort(([a], [b]) => a - b)) {
    block.digest ??= digestBlock(state, number, plans);
    writer.raw(block.digest);
  }
}
