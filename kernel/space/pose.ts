// Rigid transforms. Only + - * / and sqrt are used, which every engine rounds alike.

export type Vec3 = readonly [x: number, y: number, z: number];
export type Quat = readonly [x: number, y: number, z: number, w: number];

export interface Pose {
  position: Vec3;
  rotation: Quat;
}

export const NO_ROTATION: Quat = [0, 0, 0, 1];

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

/** Shortened, if need be. */
export function limit(vector: Vec3, maxLength: number): Vec3 {
  const length = lengthOf(vector);
  return length > maxLength ? scale(vector, maxLength / length) : vector;
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function normalise([x, y, z, w]: Quat): Quat {
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  return [x / length, y / length, z / length, w / length];
}

/** `b`, then `a`. */
export function multiply([ax, ay, az, aw]: Quat, [bx, by, bz, bw]: Quat): Quat {
  return normalise([
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  ]);
}

export function rotate(rotation: Quat, vector: Vec3): Vec3 {
  const [x, y, z, w] = normalise(rotation);
  const twiceCross = scale(cross([x, y, z], vector), 2);
  return add(add(vector, scale(twiceCross, w)), cross([x, y, z], twiceCross));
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
  const [x, y, z, w] = parent.rotation;
  const inverse: Quat = [-x, -y, -z, w];
  return {
    position: rotate(inverse, subtract(pose.position, parent.position)),
    rotation: multiply(inverse, pose.rotation),
  };
}
