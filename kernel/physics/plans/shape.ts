import { add, type Pose, rotate, scale, subtract, type Vec3 } from "../../space/pose.ts";

export interface Capsule {
  kind: "capsule";
  radiusM: number;
  /** From tip to tip, along y. */
  lengthM: number;
}

/** Points and vertices are x, y, z triples. A shape never changes: Rapier's copy of it is kept. */
export type Shape =
  | { kind: "box"; dims: Vec3 }
  | { kind: "sphere"; radiusM: number }
  | Capsule
  | { kind: "hulls"; pieces: readonly Float32Array[] }
  | { kind: "trimesh"; vertices: Float32Array; indices: Uint32Array }
  /** All that is below y = 0. */
  | { kind: "ground" };

/** A box on the axes of some frame. */
export interface Bounds {
  centre: Vec3;
  halfDims: Vec3;
}

export function boundsOfPoints(clouds: readonly Float32Array[]): Bounds {
  const low: [number, number, number] = [Infinity, Infinity, Infinity];
  const high: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const points of clouds) {
    for (let index = 0; index < points.length; index++) {
      low[index % 3] = Math.min(low[index % 3], points[index]);
      high[index % 3] = Math.max(high[index % 3], points[index]);
    }
  }
  return { centre: scale(add(low, high), 0.5), halfDims: scale(subtract(high, low), 0.5) };
}

export function boundsOf(shape: Shape): Bounds {
  const centre: Vec3 = [0, 0, 0];
  switch (shape.kind) {
    case "box":
      return { centre, halfDims: scale(shape.dims, 0.5) };
    case "sphere":
      return { centre, halfDims: [shape.radiusM, shape.radiusM, shape.radiusM] };
    case "capsule":
      return { centre, halfDims: [shape.radiusM, shape.lengthM / 2, shape.radiusM] };
    case "hulls":
      return boundsOfPoints(shape.pieces);
    case "trimesh":
      return boundsOfPoints([shape.vertices]);
    case "ground":
      return { centre, halfDims: [Infinity, Infinity, Infinity] };
  }
}

/** The bounds, on the world's axes, of bounds that are given in the frame of `pose`. */
export function boundsAt({ position, rotation }: Pose, { centre, halfDims }: Bounds): Bounds {
  const x = rotate(rotation, [halfDims[0], 0, 0]);
  const y = rotate(rotation, [0, halfDims[1], 0]);
  const z = rotate(rotation, [0, 0, halfDims[2]]);
  const reach = (axis: number): number => Math.abs(x[axis]) + Math.abs(y[axis]) + Math.abs(z[axis]);
  return {
    centre: add(position, rotate(rotation, centre)),
    halfDims: [reach(0), reach(1), reach(2)],
  };
}

export function boundsOverlap(a: Bounds, b: Bounds): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const gap = Math.abs(a.centre[axis] - b.centre[axis]);
    if (gap > a.halfDims[axis] + b.halfDims[axis]) return false;
  }
  return true;
}
