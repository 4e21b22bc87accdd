// Joining pieces into as few meshes as their materials allow.
import { BufferAttribute, BufferGeometry, type Material, Matrix3, Vector3 } from "three";
import { groupBy } from "../../../../kernel/collections/lists-by-key.ts";
import type { Piece } from "../assets/model.ts";

/** What one draw call draws. */
export interface Shape {
  geometry: BufferGeometry;
  material: Material;
  /** Among those that are see-through, the higher is drawn later. */
  order?: number;
}

type Placed = Pick<Piece, "geometry" | "matrix">;

const CARRIED = { uv: 2, uv1: 2, color: 4 };

function cornersOf({ index, attributes }: BufferGeometry): number {
  const count = index?.count ?? attributes.position.count;
  return count - (count % 3);
}

export function trianglesOf(geometry: BufferGeometry): number {
  return cornersOf(geometry) / 3;
}

function joinIndices(pieces: readonly Placed[]): BufferAttribute {
  const joined = new Uint32Array(pieces.reduce((sum, one) => sum + cornersOf(one.geometry), 0));
  let [firstVertex, at] = [0, 0];
  for (const { geometry, matrix } of pieces) {
    // A mirrored triangle would face inwards.
    const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let corner = 0, corners = cornersOf(geometry); corner < corners; corner += 3) {
      for (const step of order) {
        joined[at++] = firstVertex + (geometry.index?.getX(corner + step) ?? corner + step);
      }
    }
    firstVertex += geometry.attributes.position.count;
  }
  return new BufferAttribute(joined, 1);
}

/** A piece that lacks the attribute, or its alpha, gets ones. */
function joinAttribute(pieces: readonly Placed[], name: string, size: number): BufferAttribute {
  const vertices = pieces.reduce((sum, one) => sum + one.geometry.attributes.position.count, 0);
  const joined = new Float32Array(vertices * size).fill(1);
  let first = 0;
  for (const { geometry } of pieces) {
    const source = geometry.attributes[name];
    const axes = Math.min(size, source?.itemSize ?? 0);
    for (let vertex = 0; vertex < (source?.count ?? 0); vertex++) {
      for (let axis = 0; axis < axes; axis++) {
        joined[(first + vertex) * size + axis] = source.getComponent(vertex, axis);
      }
    }
    first += geometry.attributes.position.count;
  }
  return new BufferAttribute(joined, size);
}

/** One indexed geometry, with each piece's matrix applied. */
export function join(pieces: readonly Placed[]): BufferGeometry {
  const positions = joinAttribute(pieces, "position", 3);
  const normals = joinAttribute(pieces, "normal", 3);
  const [vector, normalMatrix] = [new Vector3(), new Matrix3()];
  let at = 0;
  for (const { geometry, matrix } of pieces) {
    normalMatrix.getNormalMatrix(matrix);
    for (const end = at + geometry.attributes.position.count; at < end; at++) {
      vector.fromBufferAttribute(positions, at).applyMatrix4(matrix);
      positions.setXYZ(at, vector.x, vector.y, vector.z);
      vector.fromBufferAttribute(normals, at).applyNormalMatrix(normalMatrix);
      // A shader would turn a normal of no length into NaN.
      if (vector.lengthSq() === 0) vector.y = 1;
      normals.setXYZ(at, vector.x, vector.y, vector.z);
    }
  }
  const joined = new BufferGeometry().setIndex(joinIndices(pieces));
  joined.setAttribute("position", positions).setAttribute("normal", normals);
  for (const [name, size] of Object.entries(CARRIED)) {
    if (!pieces.some(({ geometry }) => geometry.hasAttribute(name))) continue;
    joined.setAttribute(name, joinAttribute(pieces, name, size));
  }
  return joined;
}

export function bake(pieces: readonly Piece[]): Shape[] {
  return [...groupBy(pieces, ({ material }) => material)].map(([material, group]) => {
    const geometry = join(group);
    if (material.userData.projected) return { geometry: projectUvs(geometry), material };
    return { geometry, material };
  });
}

/** Gives each triangle texture coordinates in metres, along the axis that it most nearly faces. */
function projectUvs(indexed: BufferGeometry): BufferGeometry {
  const geometry = indexed.toNonIndexed();
  const { position } = geometry.attributes;
  const uvs = new BufferAttribute(new Float32Array(position.count * 2), 2);
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
  for (let first = 0; first < position.count; first += 3) {
    a.fromBufferAttribute(position, first);
    b.fromBufferAttribute(position, first + 1).sub(a);
    c.fromBufferAttribute(position, first + 2).sub(a);
    const [x, y, z] = b.cross(c).toArray().map(Math.abs);
    for (let vertex = first; vertex < first + 3; vertex++) {
      a.fromBufferAttribute(position, vertex);
      if (y >= x && y >= z) uvs.setXY(vertex, a.x, a.z);
      else uvs.setXY(vertex, x > z ? a.z : a.x, -a.y);
    }
  }
  return geometry.setAttribute("uv", uvs);
}
