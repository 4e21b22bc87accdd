// What a part looks like when it has only a collider.
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  Matrix4,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import type { Part } from "../../../../kernel/formats/documents.ts";
import type { Quat, Vec3 } from "../../../../kernel/space/pose.ts";
import { CLASS_MODEL } from "../limits.ts";

/** For a shape that is kept in a model which could not be read. */
const UNKNOWN_SIZE_M = 0.5;
const MAX_BEVEL_M = 0.025;

export function poseMatrix(position: Vec3 = [0, 0, 0], rotation: Quat = [0, 0, 0, 1]): Matrix4 {
  const turn = new Quaternion(...rotation).normalize();
  return new Matrix4().compose(new Vector3(...position), turn, new Vector3(1, 1, 1));
}

export function primitiveOf(collider: Part["collider"] | undefined): BufferGeometry {
  const dims = (collider?.dims ?? []).map((lengthM) => Math.min(lengthM, 2 * CLASS_MODEL.reachM));
  const [x = UNKNOWN_SIZE_M, y = x, z = x] = dims;
  switch (collider?.shape) {
    case "box":
      // A bevel catches the light, which shows the edges under an even sky.
      return new RoundedBoxGeometry(x, y, z, 1, Math.min(MAX_BEVEL_M, Math.min(x, y, z) / 8));
    case "sphere":
      return new SphereGeometry(x, 24, 14);
    case "capsule":
      return new CapsuleGeometry(x, Math.max(0, y - 2 * x), 6, 18);
    default:
      return new BoxGeometry(x, y, z).translate(0, y / 2, 0);
  }
}
