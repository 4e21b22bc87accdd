import {
  between,
  flag,
  lanes,
  listOf,
  matching,
  oneOf,
  optional,
  record,
  whole,
} from "../../formats/shapes.ts";
import { type AssemblyTable, readAssemblies } from "../../physics/assembly-table.ts";
import type { Push } from "../../physics/bodies/pushes.ts";
import type { Constraint } from "../../physics/engine/joints.ts";
import { FIRST_WELD } from "../../physics/joints/link.ts";
import type { Capsule } from "../../physics/plans/shape.ts";
import type {
  AssemblySnapshot,
  LinkSnapshot,
  PartSnapshot,
  PhysicsSnapshot,
} from "../../physics/saving.ts";
import { anyObject, bodyLanes, entity, name, pose, tick, vec3 } from "../value-shapes.ts";

const handle = matching<number>(Number.isFinite, "a handle");
const unbounded = between(0, Infinity);

const part = record<PartSnapshot>({
  kind: oneOf("dynamic", "static", "kinematic", "character"),
  lanes: bodyLanes,
  healthJ: unbounded,
  isLoose: flag,
  isPassable: optional(flag),
  isAwake: flag,
  body: handle,
  collider: handle,
  reportsAboveN: unbounded,
  push: optional(record<Push>({ linear: vec3, angular: vec3 })),
});

/** The engine has the joint already. Only these are read from the copy. */
const constraint = (value: unknown): Constraint => {
  const checked = anyObject<Constraint>()(value);
  listOf(pose, 2)([checked.frames?.[0], checked.frames?.[1]]);
  listOf(anyObject(), 3)(checked.limits);
  return checked;
};

const link = record<LinkSnapshot>({ order: whole(), handle, constraint });

const assembly = record<AssemblySnapshot>({
  entity,
  fields: record<AssemblySnapshot["fields"]>({
    presence: oneOf("present", "waiting", "stowed", "lost"),
    home: pose,
    brokenJoints: listOf(whole(0, FIRST_WELD), FIRST_WELD),
    instigator: entity,
    instigatedAt: tick,
  }),
  parts: listOf(part),
  joints: listOf(
    record<AssemblySnapshot["joints"][number]>({
      order: whole(),
      handle,
      constraint: optional(constraint),
    }),
    FIRST_WELD,
  ),
});

/** Throws `ShapeError`. */
export function assembliesIn(table: AssemblyTable): AssemblySnapshot[] {
  return listOf(assembly)(readAssemblies(table));
}

export const physicsSnapshot = record<PhysicsSnapshot>({
  firstUnadmitted: whole(),
  hasNewPlacements: flag,
  assemblies: record<AssemblyTable>({
    numbers: lanes<Float64Array>(Float64Array),
    worldConstraints: listOf(constraint),
  }),
  characters: listOf(
    record<PhysicsSnapshot["characters"][number]>({
      entity,
      capsule: record<Capsule>({
        kind: oneOf("capsule"),
        radiusM: between(0.01, 1),
        lengthM: between(0.02, 4),
      }),
      part,
    }),
  ),
  welds: listOf(link),
  brokenWelds: listOf(whole()),
  queued: listOf(entity),
  barred: listOf(name),
});
