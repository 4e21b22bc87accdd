// Rigid transforms. Only + - * / and sqrt are used, which every engine rounds alike.

export type Vec3 = readonly [x: number, y: number, z: number];
export type Quat = readonly [x: number, y: number, z: number, w: number];

export interface Pose {
  position: Vec3;
  rotation: Quat;
}

export const NO_ROTATION: Quat = [0, 0, 0, 1];

export function vectorAt(lanes: ArrayLike<number>, start: number): Vec3 {
  return [lanes[start], lanes[start + 1], lanes[start + 2]];
}

export function rotationAt(lanes: ArrayLike<number>, start: number): Quat {
  return [lanes[start], lanes[start + 1], lanes[start + 2], lanes[start + 3]];
}

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(vector: Vec3, factor: number): Vec3 {
  return [vector[0] * factor, vector[1] * factor, vector[2] * factor];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function lengthOf(vector: Vec3): number {
  return Math.sqrt(dot(vector, vector));
}

/** Seen from above. */
export function levelLength(vector: Vec3): number {
  return lengthOf([vector[0], 0, vector[2]]);
}

/** Shortened, if need be. */
export function limit(vector: Vec3, maxLength: number): Vec3 {
  const length = lengthOf(vector);
  return length > maxLength ? scale(vector, maxLength / length) : vector;
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

function normOf(q: Quat): number {
  return Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
}

export function normalise(q: Quat): Quat {
  const length = normOf(q);
  return [q[0] / length, q[1] / length, q[2] / length, q[3] / length];
}

export function inverseOf(rotation: Quat): Quat {
  return [-rotation[0], -rotation[1], -rotation[2], rotation[3]];
}

/** `b`, then `a`. */
export function multiply(a: Quat, b: Quat): Quat {
  // Taking an array apart runs its iterator, but an object pattern does not.
  const { 0: ax, 1: ay, 2: az, 3: aw } = a;
  const { 0: bx, 1: by, 2: bz, 3: bw } = b;
  return normalise([
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  ]);
}

/** Written out in numbers, because every push and seat uses it in every tick. */
export function rotate(rotation: Quat, v: Vec3): Vec3 {
  const length = normOf(rotation);
  const x = rotation[0] / length;
  const y = rotation[1] / length;
  const z = rotation[2] / length;
  const w = rotation[3] / length;
  const twiceCrossX = (y * v[2] - z * v[1]) * 2;
  const twiceCrossY = (z * v[0] - x * v[2]) * 2;
  const twiceCrossZ = (x * v[1] - y * v[0]) * 2;
  return [
    v[0] + twiceCrossX * w + (y * twiceCrossZ - z * twiceCrossY),
    v[1] + twiceCrossY * w + (z * twiceCrossX - x * twiceCrossZ),
    v[2] + twiceCrossZ * w + (x * twiceCrossY - y * twiceCrossX),
  ];
}

/** Where `local` is in the world, if it is given in the frame of `parent`. */
export function compose(parent: Pose, local: Pose): Pose {
  return {
    position: add(parent.position, rotate(parent.rotation, local.position)),
    rotation: multiply(parent.rotation, local.rotation),
  };
}

/** The inverse of `compose`: `pose` in the frame of `parent`. */
export function relativeTo(parent: Pose, pose: Pose): Pose {
  const inverse = inverseOf(parent.rotation);
  return {
    position: rotate(inverse, subtract(pose.position, parent.position)),
    rotation: multiply(inverse, pose.rotation),
  };
}
