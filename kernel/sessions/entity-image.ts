// A copy of one entity, from which it can be put back as it was.
import { firstInvalid } from "../call/bounds.ts";
import type { Group } from "../entities/group.ts";
import { isSame } from "../formats/same-json.ts";
import { LANE_ARRAYS } from "../formats/values.ts";
import type { LogicState, Wire } from "../io/instances.ts";
import { type BodyRow, bodyRowOf, restoreBody } from "../state/pieces/bodies.ts";
import { encodingOf, type SavedField } from "../state/pieces/component-rows.ts";
import type { WorldState } from "../state/world-state.ts";
import type { ColumnType, ComponentType } from "../vocabulary/types.ts";

export interface ComponentImage {
  name: string;
  /** For a component that the entity's class lacks, the mod that added it. */
  addedBy?: string;
  fields: Omit<SavedField, "start">[];
}

/** Plain data, which names components and parts by their string ids. */
export interface EntityImage {
  class: string;
  /** When it was taken. */
  tick: number;
  components: ComponentImage[];
  wires: Wire[];
  logic?: LogicState;
  body?: BodyRow;
  /** How many of the welds on it have broken. */
  brokenWelds: number;
}

function componentsOf({ entities }: WorldState, entity: number, group: Group): ComponentImage[] {
  const carried = group.sortedComponents().filter(([type]) => entities.has(entity, type));
  return carried.map(([type, rows]) => {
    const payer = rows.addedBy.get(entity);
    const fields = type.columns.map((column) => ({
      name: column.name,
      encoding: encodingOf(column.layout.spec),
      bytes: (entities.value(entity, column) as Uint8Array).slice(),
    }));
    return { name: type.name, ...(payer && { addedBy: payer.id }), fields };
  });
}

function bodyOf({ physics }: WorldState, entity: number): BodyRow | undefined {
  const assembly = physics.part(entity)?.assembly;
  return assembly?.blueprint.canMove ? bodyRowOf(assembly) : undefined;
}

export function imageOf(state: WorldState, entity: number): EntityImage {
  const group = state.entities.groupOf(entity) as Group;
  const { wires, logic } = state.switchboard.instanceOf(entity);
  const body = bodyOf(state, entity);
  return {
    class: group.classType.id,
    tick: state.tick,
    components: componentsOf(state, entity, group),
    brokenWelds: state.physics.welds.countBrokenOn(entity),
    ...structuredClone({ wires, ...(logic && { logic }), ...(body && { body }) }),
  };
}

function harmOf(body: BodyRow | undefined): string {
  const parts = body?.parts.map(({ lanes: _, ...harm }) => harm);
  return JSON.stringify([parts, body?.brokenJoints]);
}

/** A body can be moved back, but only a new one can be whole again. */
export function canRestoreInPlace(state: WorldState, entity: number, image: EntityImage): boolean {
  const isBreaking = state.damage.breakages.isDue(entity);
  const isTornLoose = state.physics.welds.countBrokenOn(entity) > image.brokenWelds;
  return !isBreaking && !isTornLoose && harmOf(bodyOf(state, entity)) === harmOf(image.body);
}

/** A mod's update or a crafted save may have left a value that no longer fits. */
function fits(
  { entities }: WorldState,
  { layout }: ColumnType<ComponentType>,
  { encoding, bytes }: SavedField,
): boolean {
  const isSameType = isSame(encodingOf(layout.spec), encoding);
  if (!isSameType || bytes.length !== layout.bytes) return false;
  const lanes = new LANE_ARRAYS[layout.lane](bytes.slice().buffer);
  return firstInvalid(layout, lanes, 1, entities.nextId) < 0;
}

function restoreComponent(state: WorldState, entity: number, image: ComponentImage): void {
  const { entities, mods, vocabulary } = state;
  const type = vocabulary.components.find(image.name);
  if (!type) return;
  const payer = mods.find(image.addedBy ?? "");
  if (!entities.has(entity, type) && payer && payer.attachments < payer.limits.attachments) {
    entities.attach(type, [entity], payer);
  }
  for (const field of image.fields) {
    const column = type.columns.find(({ name }) => name === field.name);
    if (column && fits(state, column, field)) entities.setValue(entity, column, field.bytes);
  }
}

/** The entity is of the image's class, and either new or one that `canRestoreInPlace`. */
export function applyImage(state: WorldState, entity: number, image: EntityImage): void {
  const { entities, instances, logic, physics, switchboard, tick } = state;
  const { classType, components } = entities.groupOf(entity) as Group;
  const kept = new Set(image.components.map(({ name }) => name));
  for (const type of [...components.keys()]) {
    if (!kept.has(type.name) && !classType.components.has(type)) entities.detach(type, [entity]);
  }
  for (const component of image.components) restoreComponent(state, entity, component);

  const instance = switchboard.instanceOf(entity);
  instances.setWires(instance, structuredClone(image.wires));
  if (image.logic) logic.restore(instance, image.logic, tick - image.tick);

  const assembly = physics.part(entity)?.assembly;
  if (!assembly || !image.body) return;
  physics.gateway.withdraw(assembly, "waiting");
  state.ownership.takeBack(entity);
  restoreBody(physics, assembly, image.body);
  physics.assemblies.noteMoved(assembly);
}
