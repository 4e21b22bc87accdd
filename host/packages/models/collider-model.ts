import { withCommas } from "../../../kernel/formats/figures.ts";
import { merged } from "../../../kernel/physics/plans/colliders.ts";
import type { Model, Triangles } from "../../../kernel/physics/plans/definition.ts";
import type { Pose } from "../../../kernel/space/pose.ts";
import type { FileSet } from "../files/mod-files.ts";
import { GltfFile, type GltfNode, ModelProblem, type Primitive } from "./gltf-file.ts";
import { IDENTITY, type Matrix, matrixOf, poseOfMatrix, product, transformed } from "./matrix.ts";

interface Opened {
  file: GltfFile;
  named: Map<string | undefined, GltfNode>;
  parents: Map<GltfNode, GltfNode>;
}

const TRIANGLES = 4;
const STRIP = 5;
const FAN = 6;
/** A closed mesh has about two triangles for each vertex. */
const CORNERS_PER_VERTEX = 6;
const MAX_DEPTH = 64;

function trianglesOf(corners: Uint32Array, mode: number): Uint32Array {
  if (mode === TRIANGLES) return corners.subarray(0, corners.length - (corners.length % 3));
  return Uint32Array.from({ length: 3 * Math.max(0, corners.length - 2) }, (_, index) => {
    const corner = index % 3;
    return mode === FAN && corner === 0 ? corners[0] : corners[Math.floor(index / 3) + corner];
  });
}

/** A glTF file's geometry, read when it is first asked for. */
export class ColliderModel implements Model {
  readonly #files: FileSet;
  readonly #path: string;
  #opened: Opened | string | undefined;

  constructor(files: FileSet, path: string) {
    this.#files = files;
    this.#path = path;
  }

  originOf(name: string): Pose | undefined {
    const pose = this.#guarded(() => poseOfMatrix(this.#worldMatrixOf(this.#find(name))));
    return typeof pose === "string" ? undefined : pose;
  }

  meshesOf(name: string, maxVertices: number): Triangles[] | string {
    return this.#guarded(() => {
      const { file } = this.#open();
      const root = this.#find(name);
      const placed = new Map([[root, this.#worldMatrixOf(root)]]);
      const meshes: Triangles[] = [];
      let vertexCount = 0;
      const count = (vertices: number): void => {
        vertexCount += Math.max(1, vertices);
        if (vertexCount <= maxVertices) return;
        throw new ModelProblem(`"${name}" has over ${withCommas(maxVertices)} vertices`);
      };
      for (const [node, matrix] of placed) {
        count(0);
        for (const index of node.children ?? []) {
          const child = (file.json.nodes as GltfNode[])[index];
          if (!placed.has(child)) placed.set(child, product(matrix, matrixOf(child)));
        }
        const primitives = node.mesh === undefined ? [] : file.json.meshes[node.mesh].primitives;
        const mesh = merged(primitives.flatMap((one) => this.#read(one, matrix, count)));
        if (mesh.indices.length > 0) meshes.push(mesh);
      }
      if (meshes.length === 0) {
        throw new ModelProblem(`"${name}" in "${this.#path}" has no triangles`);
      }
      return meshes;
    });
  }

  /** Points and lines give nothing. */
  #read(primitive: Primitive, matrix: Matrix, count: (vertices: number) => void): Triangles[] {
    const { file } = this.#open();
    const { attributes, indices, mode = TRIANGLES } = primitive;
    count(0);
    if (attributes.POSITION === undefined || ![TRIANGLES, STRIP, FAN].includes(mode)) return [];
    const vertexCount = file.json.accessors[attributes.POSITION].count;
    const cornerCount = indices === undefined ? vertexCount : file.json.accessors[indices].count;
    count(Math.max(vertexCount, cornerCount / CORNERS_PER_VERTEX));

    const local = file.read(attributes.POSITION, 3);
    const vertices = new Float32Array(local.length);
    for (let start = 0; start < local.length; start += 3) {
      vertices.set(transformed(matrix, [local[start], local[start + 1], local[start + 2]]), start);
    }
    const corners =
      indices === undefined
        ? Uint32Array.from({ length: cornerCount }, (_, index) => index)
        : Uint32Array.from(file.read(indices, 1));
    const isSound =
      vertices.every(Number.isFinite) && corners.every((index) => 3 * index < vertices.length);
    if (!isSound) throw new RangeError("Its vertices or indices are out of range.");
    return [{ vertices, indices: trianglesOf(corners, mode) }];
  }

  #find(name: string): GltfNode {
    const node = this.#open().named.get(name);
    if (!node) throw new ModelProblem(`"${this.#path}" has no node "${name}"`);
    return node;
  }

  #worldMatrixOf(node: GltfNode): Matrix {
    const { parents } = this.#open();
    let matrix = IDENTITY;
    let depth = 0;
    for (let one: GltfNode | undefined = node; one; one = parents.get(one)) {
      if (++depth > MAX_DEPTH) {
        throw new ModelProblem(`the nodes of "${this.#path}" are nested over ${MAX_DEPTH} deep`);
      }
      matrix = product(matrixOf(one), matrix);
    }
    return matrix;
  }

  #open(): Opened {
    this.#opened ??= this.#guarded(() => {
      const file = new GltfFile(this.#files, this.#path);
      const { nodes = [] } = file.json;
      const families = nodes.flatMap((parent) =>
        (parent.children ?? []).map((child) => [nodes[child], parent] as const),
      );
      // Of several nodes with one name, the first counts.
      const named = new Map(nodes.toReversed().map((node) => [node.name, node]));
      return { file, named, parents: new Map(families) };
    });
    if (typeof this.#opened === "string") throw new ModelProblem(this.#opened);
    return this.#opened;
  }

  #guarded<Result>(read: () => Result): Result | string {
    try {
      return read();
    } catch (error) {
      return error instanceof ModelProblem
        ? error.message
        : `"${this.#path}" is not readable as glTF`;
    }
  }
}
