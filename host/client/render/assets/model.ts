import {
  type BufferAttribute,
  type BufferGeometry,
  type Material,
  Matrix4,
  Mesh,
  type Object3D,
  Quaternion,
  Vector3,
} from "three";
import type { GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { withCommas } from "../../../../kernel/formats/figures.ts";
import type { ModelLimits } from "../limits.ts";
import { BadAsset } from "../problems.ts";
import type { GltfFile } from "./gltf-file.ts";
import { parserFor } from "./gltf-parser.ts";
import { checkSize, instancesOf, numbersIn, type SceneNode, sceneNodes } from "./gltf-scene.ts";
import type { Images } from "./images.ts";
import { tameMaterial } from "./tame-material.ts";

/** Triangles of one material, and where they go. */
export interface Piece {
  geometry: BufferGeometry;
  material: Material;
  matrix: Matrix4;
}

export interface ModelPiece extends Piece {
  node: SceneNode;
}

export interface Model {
  pieces: ModelPiece[];
  nodes: SceneNode[];
}

function checkGeometry(geometry: BufferGeometry): void {
  const vertices = geometry.attributes.position.count;
  for (const [name, attribute] of Object.entries(geometry.attributes)) {
    if (attribute.count !== vertices)
      throw new BadAsset(`a mesh's ${name} list is the wrong size.`);
    for (let vertex = 0; vertex < vertices; vertex++) {
      for (let axis = 0; axis < attribute.itemSize; axis++) {
        if (Number.isFinite(attribute.getComponent(vertex, axis))) continue;
        throw new BadAsset(`a vertex has a ${name} that is not a number.`);
      }
    }
  }
  if (geometry.index?.array.some((vertex) => !(vertex >= 0 && vertex < vertices))) {
    throw new BadAsset("a triangle refers to a vertex that its mesh does not have.");
  }
}

async function loadMesh(parser: GLTFParser, index: number): Promise<Omit<Piece, "matrix">[]> {
  const loaded: Object3D = await parser.getDependency("mesh", index);
  return [loaded, ...loaded.children].flatMap((object) => {
    if (!(object instanceof Mesh)) return [];
    const { geometry, material } = object;
    checkGeometry(geometry);
    if (!geometry.hasAttribute("normal")) geometry.computeVertexNormals();
    // The loader takes the bounds from the file, which may be wrong.
    geometry.computeBoundingBox();
    tameMaterial(material);
    return [{ geometry, material }];
  });
}

async function placements(file: GltfFile, parser: GLTFParser, node: SceneNode): Promise<Matrix4[]> {
  const accessors = node.source.extensions?.EXT_mesh_gpu_instancing?.attributes;
  if (!accessors) return [node.matrix];
  const [moves, turns, scales]: (BufferAttribute | undefined)[] = await Promise.all(
    [accessors.TRANSLATION, accessors.ROTATION, accessors.SCALE].map((index) =>
      index === undefined ? undefined : parser.getDependency("accessor", index),
    ),
  );
  return Array.from({ length: instancesOf(file.json, node.source) }, (_, instance) =>
    new Matrix4()
      .compose(
        moves ? new Vector3().fromBufferAttribute(moves, instance) : new Vector3(),
        turns ? new Quaternion().fromBufferAttribute(turns, instance) : new Quaternion(),
        scales ? new Vector3().fromBufferAttribute(scales, instance) : new Vector3(1, 1, 1),
      )
      .premultiply(node.matrix),
  );
}

function checkReach({ geometry, matrix }: Piece, { reachM }: ModelLimits): void {
  const box = geometry.boundingBox?.clone().applyMatrix4(matrix);
  if (!box || geometry.attributes.position.count === 0) return;
  if ([...box.min, ...box.max].every((coordinate) => Math.abs(coordinate) <= reachM)) return;
  throw new BadAsset(
    `it reaches over ${withCommas(reachM)} m from its origin. Are its units metres?`,
  );
}

/** Throws if the model is damaged or over a limit, or if `charge` does. */
export async function readModel(
  file: GltfFile,
  limits: ModelLimits,
  images: Images,
  charge: (numbers: number) => void,
): Promise<Model> {
  const nodes = sceneNodes(file.json);
  const triangles = checkSize(file.json, nodes, limits);
  charge(numbersIn(file.json) + 3 * triangles);
  const parser = await parserFor(file, images, charge);
  const meshes = new Map<number, Omit<Piece, "matrix">[]>();
  const pieces: ModelPiece[] = [];
  for (const node of nodes) {
    const index = node.source.mesh;
    if (index === undefined) continue;
    const mesh = meshes.get(index) ?? (await loadMesh(parser, index));
    meshes.set(index, mesh);
    for (const matrix of await placements(file, parser, node)) {
      for (const primitive of mesh) pieces.push({ ...primitive, matrix, node });
    }
  }
  for (const piece of pieces) checkReach(piece, limits);
  return { pieces, nodes };
}
