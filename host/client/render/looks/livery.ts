import { type Box3, BufferAttribute, BufferGeometry, Triangle, Vector3 } from "three";

/** A surface is a side if it faces at least this squarely to the left or the right. */
const SIDEWAYS = 0.5;

/** The sides of a mesh, with a picture stretched over `bounds` so that it reads properly on both. */
export function liveryOver({ index, attributes }: BufferGeometry, bounds: Box3): BufferGeometry {
  const [positions, normals, uvs]: number[][] = [[], [], []];
  const [triangle, vector, share] = [new Triangle(), new Vector3(), new Vector3()];
  for (let first = 0; first < (index ?? attributes.position).count; first += 3) {
    const [a, b, c] = [0, 1, 2].map((step) => index?.getX(first + step) ?? first + step);
    const facing = triangle
      .setFromAttributeAndIndices(attributes.position, a, b, c)
      .getNormal(vector).x;
    if (Math.abs(facing) < SIDEWAYS) continue;
    for (const vertex of [a, b, c]) {
      normals.push(...vector.fromBufferAttribute(attributes.normal, vertex));
      positions.push(...vector.fromBufferAttribute(attributes.position, vertex));
      bounds.getParameter(vector, share);
      uvs.push(facing > 0 ? 1 - share.z : share.z, 1 - share.y);
    }
  }
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(new Float32Array(positions), 3))
    .setAttribute("normal", new BufferAttribute(new Float32Array(normals), 3))
    .setAttribute("uv", new BufferAttribute(new Float32Array(uvs), 2));
}
