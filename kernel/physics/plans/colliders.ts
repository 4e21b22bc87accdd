// A part's collider as its class wrote it, made into a shape that is safe to simulate.
import type { Part } from "../../formats/documents.ts";
import { clamp, within } from "../../space/clamp.ts";
import { compose, NO_ROTATION, type Pose } from "../../space/pose.ts";
import {
  MAX_HULLS_PER_PART,
  MAX_MOVING_SIZE_M,
  MAX_MOVING_TRIANGLES,
  MAX_STATIC_SIZE_M,
  MAX_STATIC_TRIANGLES,
  MIN_SIZE_M,
} from "../limits.ts";
import type { Model, Triangles } from "./definition.ts";
import { hullPieces } from "./hulls.ts";
import { boundsOfPoints, type Shape } from "./shape.ts";

export interface Collider {
  shape: Shape;
  /** In the class's frame. */
  pose: Pose;
  /** Why it is not what the class asked for. */
  problem?: string;
}

export interface ColliderSource {
  model: Model | undefined;
  canMove: boolean;
  /** The most that may be read for one part. */
  maxVertices: number;
}

const PLACEHOLDER: Shape = { kind: "box", dims: [0.5, 0.5, 0.5] };

export function merged(meshes: readonly Triangles[]): Triangles {
  const total = (key: keyof Triangles): number =>
    meshes.reduce((sum, mesh) => sum + mesh[key].length, 0);
  const vertices = new Float32Array(total("vertices"));
  const indices = new Uint32Array(total("indices"));
  let laneCount = 0;
  let indexCount = 0;
  for (const mesh of meshes) {
    vertices.set(mesh.vertices, laneCount);
    for (const index of mesh.indices) indices[indexCount++] = index + laneCount / 3;
    laneCount += mesh.vertices.length;
  }
  return { vertices, indices };
}

function primitiveOf({ shape, dims = [] }: Part["collider"], maxM: number): Shape {
  const size = (metres = 0): number => clamp(metres, MIN_SIZE_M, maxM);
  if (shape === "box") return { kind: "box", dims: [size(dims[0]), size(dims[1]), size(dims[2])] };
  const radiusM = size(2 * (dims[0] ?? 0)) / 2;
  const lengthM = size(dims[1]);
  const isRound = shape === "sphere" || lengthM <= 2 * radiusM;
  return isRound ? { kind: "sphere", radiusM } : { kind: "capsule", radiusM, lengthM };
}

function hullsOf(meshes: readonly Triangles[]): Shape {
  const pieces = meshes.length > MAX_HULLS_PER_PART ? [merged(meshes)] : meshes;
  const most = Math.floor(MAX_HULLS_PER_PART / pieces.length);
  return { kind: "hulls", pieces: pieces.flatMap(({ vertices }) => hullPieces(vertices, most)) };
}

function shapeFromMeshes(
  { collider, node }: Part,
  { model, canMove, maxVertices }: ColliderSource,
): Omit<Collider, "pose"> {
  const source = collider.hulls ?? node;
  const meshes = model?.meshesOf(source, maxVertices) ?? 'its class has no mesh in "lods"';
  if (typeof meshes === "string") {
    return { shape: PLACEHOLDER, problem: `has a box for a collider, because ${meshes}` };
  }
  const maxM = canMove ? MAX_MOVING_SIZE_M : MAX_STATIC_SIZE_M;
  const { centre, halfDims } = boundsOfPoints(meshes.map(({ vertices }) => vertices));
  if (halfDims.some((half, axis) => 2 * half > maxM || Math.abs(centre[axis]) > maxM)) {
    const problem = `has a box for a collider, because "${source}" reaches over ${maxM} m`;
    return { shape: PLACEHOLDER, problem };
  }
  if (collider.shape === "hull") return { shape: hullsOf(meshes) };
  const whole = merged(meshes);
  const most = canMove ? MAX_MOVING_TRIANGLES : MAX_STATIC_TRIANGLES;
  if (whole.indices.length <= 3 * most) return { shape: { kind: "trimesh", ...whole } };
  const problem = `has a hull for a collider, because "${source}" has over ${most} triangles`;
  return { shape: hullsOf(meshes), problem };
}

export function colliderOf(part: Part, source: ColliderSource): Collider {
  const { model, canMove } = source;
  const { shape, offset = [0, 0, 0], rot = NO_ROTATION } = part.collider;
  const maxM = canMove ? MAX_MOVING_SIZE_M : MAX_STATIC_SIZE_M;
  const local: Pose = { position: within(offset, maxM), rotation: rot };
  if (shape === "hull" || shape === "trimesh") {
    return { ...shapeFromMeshes(part, source), pose: local };
  }
  const origin = model?.originOf(part.node);
  const { position, rotation } = origin ? compose(origin, local) : local;
  const pose = { position: within(position, maxM), rotation };
  const collider = { shape: primitiveOf(part.collider, maxM), pose };
  const { dims = [] } = part.collider;
  const sizes = dims.map((metres, index) => (index === 0 && shape !== "box" ? 2 * metres : metres));
  const reaches = [...sizes, ...offset, ...position].map(Math.abs);
  if (Math.max(...reaches) <= maxM) return collider;
  return { ...collider, problem: `has been brought within the limit of ${maxM} m for its class` };
}
