// The base world's colliders.
import type { BaseDocument } from "../../formats/documents.ts";
import { namespaceOf } from "../../formats/names.ts";
import { WORLD_RADIUS_M } from "../../formats/space.ts";
import { NO_ROTATION, type Pose } from "../../space/pose.ts";
import type { ColliderPlan } from "../engine/engine.ts";
import { MAX_HULL_POINTS, MAX_VERTICES_PER_BASE, MIN_SIZE_M } from "../limits.ts";
import type { Notify } from "./blueprints.ts";
import { type Collider, merged } from "./colliders.ts";
import type { PhysicsDefinition } from "./definition.ts";
import { hullPieces } from "./hulls.ts";
import type { Material, Materials } from "./materials.ts";
import { boundsOfPoints } from "./shape.ts";

export interface TerrainPlan extends ColliderPlan {
  material: Material;
}

export interface Terrain {
  colliders: TerrainPlan[];
  /** Sentences for the base world's author. */
  problems: string[];
}

type BaseCollider = NonNullable<BaseDocument["colliders"]>[number];

const AT_ORIGIN: Pose = { position: [0, 0, 0], rotation: NO_ROTATION };

/** About its own middle: far from the origin, a 32-bit float is too coarse to find a hull with. */
function hullOf(points: readonly (readonly number[])[]): Collider {
  const lanes = points.flat();
  const { centre } = boundsOfPoints([Float32Array.from(lanes)]);
  const offsets = lanes.map((metres, lane) => metres - centre[lane % 3]);
  const pose = { position: centre, rotation: NO_ROTATION };
  return { shape: { kind: "hulls", pieces: hullPieces(offsets, MAX_HULL_POINTS) }, pose };
}

/** A string says why it was left out. */
function colliderOf(
  collider: BaseCollider,
  mod: string,
  models: PhysicsDefinition["models"],
  maxVertices: number,
): Collider | string {
  if (collider.shape === "hull") return hullOf(collider.points);
  if (collider.shape === "box") {
    const [x, y, z] = collider.dims.map((metres) => Math.max(metres, MIN_SIZE_M));
    const pose = { position: collider.centre, rotation: collider.rot ?? NO_ROTATION };
    return { shape: { kind: "box", dims: [x, y, z] }, pose };
  }
  const meshes =
    models?.at(mod, collider.mesh).meshesOf(collider.node, maxVertices) ?? "it has no models";
  if (typeof meshes === "string") return meshes;
  const whole = merged(meshes);
  const isInside = whole.vertices.every((metres) => Math.abs(metres) <= WORLD_RADIUS_M);
  if (!isInside) return `"${collider.node}" reaches outside the world`;
  return { shape: { kind: "trimesh", ...whole }, pose: AT_ORIGIN };
}

function planBase(
  base: NonNullable<PhysicsDefinition["base"]>,
  models: PhysicsDefinition["models"],
  materials: Materials,
): Terrain {
  const { colliders = [] } = base;
  const meshCount = colliders.filter(({ shape }) => shape === "trimesh").length;
  const maxVertices = Math.floor(MAX_VERTICES_PER_BASE / meshCount);
  const problems: string[] = [];
  const plans = colliders.flatMap((written) => {
    const collider = colliderOf(written, namespaceOf(base.id), models, maxVertices);
    if (typeof collider !== "string") return { ...collider, material: materials.of(written) };
    problems.push(`a collider of ${base.id} is left out, because ${collider}.`);
    return [];
  });
  if (!base.ground) return { colliders: plans, problems };
  const material = materials.of(base.ground);
  const ground: TerrainPlan = { shape: { kind: "ground" }, pose: AT_ORIGIN, material };
  return { colliders: [ground, ...plans], problems };
}

export function planTerrain(
  { base, models, plans }: PhysicsDefinition,
  materials: Materials,
  notify: Notify,
): TerrainPlan[] {
  if (!base) return [];
  const terrain = plans?.terrain ?? planBase(base, models, materials);
  if (plans) plans.terrain = terrain;
  for (const problem of terrain.problems) notify(namespaceOf(base.id), problem);
  return terrain.colliders;
}
