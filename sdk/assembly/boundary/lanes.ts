// Reads a list of floats that the host returned, in place.
import { Vec3 } from "../vec3";

export function laneAt(list: usize, index: i32): f32 {
  return load<f32>(list + 4 * index);
}

export function vectorAt(list: usize, index: i32): Vec3 {
  return changetype<Vec3>(list + 4 * index);
}
