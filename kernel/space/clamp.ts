import type { Vec3 } from "./pose.ts";

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function within([x, y, z]: Vec3, reach: number): Vec3 {
  return [clamp(x, -reach, reach), clamp(y, -reach, reach), clamp(z, -reach, reach)];
}
