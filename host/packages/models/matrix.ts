// A glTF node's transform. Colliders depend on it, so it uses only + - * / and sqrt.
import {
  add,
  cross,
  dot,
  lengthOf,
  NO_ROTATION,
  normalise,
  type Pose,
  type Quat,
  rotate,
  scale,
  type Vec3,
} from "../../../kernel/space/pose.ts";

/** Where the three axes go, and then the origin. */
export type Matrix = readonly [x: Vec3, y: Vec3, z: Vec3, origin: Vec3];

export interface Placed {
  matrix?: number[];
  translation?: Vec3;
  rotation?: Quat;
  scale?: Vec3;
}

export const IDENTITY: Matrix = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [0, 0, 0],
];

export function matrixOf(node: Placed): Matrix {
  const {
    matrix,
    translation = [0, 0, 0],
    rotation = NO_ROTATION,
    scale: sizes = [1, 1, 1],
  } = node;
  const column = (index: number): Vec3 =>
    matrix
      ? [matrix[4 * index], matrix[4 * index + 1], matrix[4 * index + 2]]
      : scale(rotate(rotation, IDENTITY[index]), sizes[index]);
  return [column(0), column(1), column(2), matrix ? column(3) : translation];
}

function turned([x, y, z]: Matrix, vector: Vec3): Vec3 {
  return add(add(scale(x, vector[0]), scale(y, vector[1])), scale(z, vector[2]));
}

export function transformed(matrix: Matrix, point: Vec3): Vec3 {
  return add(turned(matrix, point), matrix[3]);
}

export function product(parent: Matrix, [x, y, z, origin]: Matrix): Matrix {
  return [turned(parent, x), turned(parent, y), turned(parent, z), transformed(parent, origin)];
}

/** Without its scale. Undefined if it squashes space flat, or is not made of numbers. */
export function poseOfMatrix([first, second, third, position]: Matrix): Pose | undefined {
  const unit = (axis: Vec3): Vec3 => scale(axis, 1 / lengthOf(axis));
  const isMirrored = dot(cross(first, second), third) < 0;
  const [x, y, z] = [scale(unit(first), isMirrored ? -1 : 1), unit(second), unit(third)];
  // Each is the same rotation, scaled by one of its own lanes. The longest is the most exact.
  const candidates: Quat[] = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  const sizes = candidates.map((candidate, lane) => candidate[lane]);
  const rotation = normalise(candidates[Math.max(0, sizes.indexOf(Math.max(...sizes)))]);
  const isSound = [0, 1, 2].every((axis) => Number.isFinite(position[axis]));
  return isSound && rotation.every(Number.isFinite) ? { position, rotation } : undefined;
}
