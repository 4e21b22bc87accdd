// What a class's entities are made of, worked out when the first one appears.

import type { ClassDocument, Part } from "../../formats/documents.ts";
import { compose, lengthOf, type Quat, subtract, type Vec3 } from "../../space/pose.ts";
import type { ColliderPlan } from "../engine/engine.ts";
import type { Mass } from "../engine/measure.ts";
import { MAX_VERTICES_PER_CLASS } from "../limits.ts";
import { type Collider, colliderOf } from "./colliders.ts";
import type { Model, PhysicalClass } from "./definition.ts";
import { hangingParts } from "./fusion.ts";
import { type JointPlan, planJoint } from "./joint-plan.ts";
import { massOf } from "./mass.ts";
import type { Material, Materials } from "./materials.ts";
import { type Bounds, boundsAt, boundsOf, type Shape } from "./shape.ts";

type Motion = NonNullable<ClassDocument["motion"]>;

/** Its centre, axes and bounds are in the class's frame. */
export interface PartPlan extends ColliderPlan {
  name: string;
  material: Material;
  mass: Mass;
  centre: Vec3;
  inertiaAxes: Quat;
  bounds: Bounds;
  /** No point of it is farther than this from its centre of mass. */
  reachM: number;
  /** Infinite for one that damage cannot break off. */
  healthJ: number;
}

export interface Blueprint {
  classId: string;
  motion: Motion;
  /** It does, or a part of it will once it is broken off. */
  canMove: boolean;
  /** Its first part carries the others, until they break off. */
  isFused: boolean;
  /** The positions of the parts that have no collider while they are carried. */
  hanging: ReadonlySet<number>;
  parts: PartPlan[];
  joints: JointPlan[];
  /** What it counts as against its owner's limits. */
  colliderCount: number;
  /** Sentences for its author. */
  problems: string[];
}

const TRIANGLES_PER_MOVING_COLLIDER = 16;
const TRIANGLES_PER_STATIC_COLLIDER = 64;
const JOINTS_PER_COLLIDER = 2;

export function planPart(
  { name, mass: givenKg, health = Infinity }: Pick<Part, "name" | "mass" | "health">,
  { shape, pose }: Collider,
  material: Material,
): PartPlan {
  const mass = massOf(shape, material.densityKgM3, givenKg);
  const inClass = compose(pose, { position: mass.centre, rotation: mass.inertiaFrame });
  const bounds = boundsAt(pose, boundsOf(shape));
  return {
    name,
    shape,
    pose,
    material,
    mass,
    centre: inClass.position,
    inertiaAxes: inClass.rotation,
    bounds,
    reachM: lengthOf(subtract(bounds.centre, inClass.position)) + lengthOf(bounds.halfDims),
    healthJ: health,
  };
}

function costOf(shape: Shape, canMove: boolean): number {
  if (shape.kind === "hulls") return shape.pieces.length;
  if (shape.kind !== "trimesh") return 1;
  const each = canMove ? TRIANGLES_PER_MOVING_COLLIDER : TRIANGLES_PER_STATIC_COLLIDER;
  return Math.ceil(shape.indices.length / 3 / each);
}

export function planClass(
  { id, motion = "dynamic", fused = false, parts = [], joints = [] }: PhysicalClass,
  materials: Materials,
  model: Model | undefined,
): Blueprint {
  const canMove = motion !== "static" || parts.some(({ health }) => health !== undefined);
  const meshParts = parts.filter(({ collider }) => ["hull", "trimesh"].includes(collider.shape));
  const maxVertices = Math.floor(MAX_VERTICES_PER_CLASS / meshParts.length);
  const colliders = parts.map((part) => colliderOf(part, { model, canMove, maxVertices }));
  const plans = parts.map((part, index) => planPart(part, colliders[index], materials.of(part)));
  const shapeCost = plans.reduce((sum, { shape }) => sum + costOf(shape, canMove), 0);
  const jointPlans = joints.map((joint) => planJoint(joint, plans));
  return {
    classId: id,
    motion,
    canMove,
    isFused: fused,
    hanging: fused ? hangingParts(jointPlans) : new Set(),
    parts: plans,
    joints: jointPlans,
    colliderCount: Math.max(shapeCost, Math.ceil(joints.length / JOINTS_PER_COLLIDER)),
    problems: parts.flatMap(({ name, mass }, index) => {
      const { massKg } = plans[index].mass;
      const weighs =
        mass !== undefined && mass !== massKg && `weighs ${massKg} kg, which is the limit`;
      const problems = [colliders[index].problem, weighs].filter(Boolean);
      return problems.map((problem) => `part "${name}" of ${id} ${problem}.`);
    }),
  };
}
