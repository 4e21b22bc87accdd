// A model's nodes, and how much they would draw, from its JSON alone.
import { Matrix4, Quaternion, Vector3 } from "three";
import { withCommas } from "../../../../kernel/formats/figures.ts";
import type { ModelLimits } from "../limits.ts";
import { BadAsset } from "../problems.ts";
import { type GltfJson, type GltfNode, itemOf } from "./gltf-file.ts";

const MAX_DEPTH = 256;
const COMPONENTS = new Map(Object.entries({ SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 }));
const MATRIX_COMPONENTS = 16;
const STRIP_OR_FAN = [5, 6];

export interface SceneNode {
  source: GltfNode;
  /** Its own name, and then its ancestors'. */
  names: string[];
  /** In the model's frame. */
  matrix: Matrix4;
  /** Shared by all that is under the nearest node with `extras.maxDistM`. Only scenery heeds it. */
  detail?: { maxDistM: number };
  /** False under a node whose `extras.castsShadow` is. Only scenery heeds it. */
  castsShadow: boolean;
}

function localMatrix({ matrix, translation, rotation, scale }: GltfNode): Matrix4 {
  if (matrix) return new Matrix4().fromArray(matrix);
  return new Matrix4().compose(
    new Vector3().fromArray(translation ?? [0, 0, 0]),
    new Quaternion().fromArray(rotation ?? [0, 0, 0, 1]),
    new Vector3().fromArray(scale ?? [1, 1, 1]),
  );
}

export function sceneNodes(json: GltfJson): SceneNode[] {
  const found = new Map<GltfNode, SceneNode>();
  const visit = (index: number, parent: Omit<SceneNode, "source">): void => {
    const source = itemOf(json.nodes, index, "node");
    if (found.has(source)) throw new BadAsset(`node ${index} is in its scene twice, or in a loop.`);
    if (parent.names.length >= MAX_DEPTH) throw new BadAsset(`its nodes nest ${MAX_DEPTH} deep.`);
    const { maxDistM, castsShadow } = source.extras ?? {};
    const node = {
      source,
      names: [source.name ?? "", ...parent.names],
      matrix: localMatrix(source).premultiply(parent.matrix),
      detail: typeof maxDistM === "number" ? { maxDistM } : parent.detail,
      castsShadow: parent.castsShadow && castsShadow !== false,
    };
    if (!node.matrix.elements.every(Number.isFinite)) {
      throw new BadAsset(`node ${index} has a transform that is not a number.`);
    }
    found.set(source, node);
    for (const child of source.children ?? []) visit(child, node);
  };
  const { nodes = [] } = itemOf(json.scenes, json.scene ?? 0, "scene");
  for (const root of nodes) visit(root, { names: [], matrix: new Matrix4(), castsShadow: true });
  return [...found.values()];
}

function wholeCount(count: number): number {
  if (Number.isInteger(count) && count >= 0) return count;
  throw new BadAsset("an accessor's count is not a whole number.");
}

function countOf(json: GltfJson, accessor: unknown): number {
  return wholeCount(itemOf(json.accessors, accessor, "accessor").count);
}

export function instancesOf(json: GltfJson, { extensions }: GltfNode): number {
  const accessors = Object.values(extensions?.EXT_mesh_gpu_instancing?.attributes ?? {});
  return accessors.length === 0 ? 1 : countOf(json, accessors[0]);
}

/** What reading every accessor would allocate or loop over. One need have no bytes behind it. */
export function numbersIn(json: GltfJson): number {
  let numbers = 0;
  for (const { count, type, sparse } of json.accessors ?? []) {
    const items = wholeCount(count) + wholeCount(sparse?.count ?? 0);
    numbers += items * (COMPONENTS.get(type) ?? MATRIX_COMPONENTS);
  }
  return numbers;
}

/** Gives the number of triangles. */
export function checkSize(json: GltfJson, nodes: SceneNode[], limits: ModelLimits): number {
  const size = { triangles: 0, pieces: 0, materials: json.materials?.length ?? 0 };
  const check = (): void => {
    for (const noun of ["triangles", "pieces", "materials"] as const) {
      if (size[noun] <= limits[noun]) continue;
      const count = withCommas(Math.floor(size[noun]));
      throw new BadAsset(
        `it has ${count} or more ${noun}; the limit is ${withCommas(limits[noun])}.`,
      );
    }
  };
  for (const { source } of nodes) {
    if (source.mesh === undefined) continue;
    const instances = Math.max(1, instancesOf(json, source));
    const { primitives } = itemOf(json.meshes, source.mesh, "mesh");
    for (const { indices, attributes, mode = 4 } of primitives) {
      const vertices = countOf(json, attributes.POSITION);
      const corners = indices === undefined ? vertices : countOf(json, indices);
      const triangles = STRIP_OR_FAN.includes(mode) ? corners : corners / 3;
      // Vertices that no triangle uses are copied all the same.
      size.triangles += instances * Math.max(triangles, vertices / 3);
      size.pieces += instances;
    }
    check();
  }
  return size.triangles;
}
