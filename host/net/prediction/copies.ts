// Puts what a mirror knows into a guest's own kernel, under the ids that the server gave.
import { WORLD_ENTITY } from "../../../kernel/entities/entity-store.ts";
import { CELLS_PER_TILE, tileKey } from "../../../kernel/fields/field-grid.ts";
import type { Assembly } from "../../../kernel/physics/bodies/assembly.ts";
import { setPose } from "../../../kernel/space/entity-pose.ts";
import type { Pose, Vec3 } from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import { type ComponentType, type FieldType, sliceOf } from "../../../kernel/vocabulary/types.ts";
import type { Mirror } from "../mirror/mirror.ts";
import type { MirroredThing } from "../mirror/things.ts";

/** A mod faults on an id that has not been given out, and any below this may have been. */
const FIRST_UNUSED_ENTITY = 0xffff_0000;

type Condition = Pick<MirroredThing, "loose" | "passable"> &
  Partial<Pick<MirroredThing, "isAbsent" | "isTied">>;

/** `create` makes one entity, which gets that id. */
export function underId<Made>(state: WorldState, entity: number, create: () => Made): Made {
  state.entities.nextId = entity;
  const made = create();
  state.entities.nextId = FIRST_UNUSED_ENTITY;
  state.physics.assemblies.firstUnadmitted = FIRST_UNUSED_ENTITY;
  return made;
}

export function addWorldEntity(state: WorldState): void {
  const { entities, core, vocabulary } = state;
  underId(state, WORLD_ENTITY, () => entities.create(core, vocabulary.worldClass, "world"));
}

/** It has its class's components. Its bodies, if it has any, wait for `setCondition`. */
export function addThing(state: WorldState, thing: MirroredThing, pose: Pose): void {
  const { entities, mods, core, vocabulary, physics } = state;
  const { eid, mod, classId, iid } = thing;
  // A builder's things belong to a mod that only the server has.
  const owner = mods.find(mod) ?? core;
  underId(state, eid, () => entities.create(owner, vocabulary.classes.named(classId), iid));
  setPose(state, eid, pose);
  physics.assemblies.admitOld(eid);
}

export function removeEntity({ entities, instances }: WorldState, entity: number): void {
  const instance = instances.of(entity);
  if (instance) instances.forget(instance);
  entities.destroy([entity]);
}

/** Its bodies leave the engine, and come back as the server has them when the gateway next opens. */
export function setCondition(state: WorldState, assembly: Assembly, condition: Condition): void {
  const { gateway, columns } = state.physics;
  const { blueprint, parts } = assembly;
  gateway.withdraw(assembly, condition.isAbsent ? "stowed" : "waiting");
  // Welds and parents are not copied, so nothing else would hold it.
  const kind = condition.isTied && blueprint.motion === "dynamic" ? "kinematic" : blueprint.motion;
  for (const part of parts) {
    part.isLoose = part.index > 0 && condition.loose.includes(part.index);
    part.isPassable = part.isCarried && condition.passable.includes(part.index);
    part.kind = part.isLoose ? "dynamic" : kind;
  }
  assembly.brokenJoints = blueprint.joints.flatMap(({ ends }, order) =>
    ends.some((end) => parts[end]?.isLoose) ? order : [],
  );
  columns.publishMass(assembly);
}

/** All but the two that the physics writes. */
export function componentsBesidesMotion({ vocabulary, physics }: WorldState): ComponentType[] {
  const motion = [vocabulary.transform, physics.columns.dynamics];
  return vocabulary.components.items.filter((type) => !motion.includes(type));
}

/** Without a record, it loses the component, unless that is of its class. One of the wrong size is ignored. */
export function setComponent(
  { entities, core }: WorldState,
  entity: number,
  type: ComponentType,
  record: Uint8Array | undefined,
): void {
  const isCarried = entities.has(entity, type);
  if (!record) {
    const isAdded = isCarried && !entities.groupOf(entity)?.classType.components.has(type);
    if (isAdded) entities.detach(type, [entity]);
  } else if (record.length === type.defaults.length) {
    if (!isCarried) entities.attach(type, [entity], core);
    for (const column of type.columns) entities.setValue(entity, column, sliceOf(record, column));
  }
}

/** The background, and the tiles at and beside a point. */
export function copyField(state: WorldState, mirror: Mirror, type: FieldType, near: Vec3): void {
  const grid = state.gridOf(type);
  const field = mirror.fields.get(type.handle);
  const { tileX, tileZ } = grid.cellAt(near[0], near[2]);
  grid.background = field?.background ?? grid.initial;
  for (const { x, z } of [...grid.sortedTiles()]) grid.removeTile(x, z);
  for (let x = tileX - 1; x <= tileX + 1; x++) {
    for (let z = tileZ - 1; z <= tileZ + 1; z++) {
      const cells = field?.tiles.get(tileKey(x, z))?.cells;
      if (cells?.length === CELLS_PER_TILE) grid.edit(x, z, state.core).set(cells);
    }
  }
}
