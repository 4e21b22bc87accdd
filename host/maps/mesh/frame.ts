// An upright frame. A facade runs along its frame's x axis and faces +z.
import type { Quat, Vec3 } from "../../../kernel/space/pose.ts";

export type Point = readonly [x: number, z: number];

export interface Frame {
  origin: Vec3;
  /** Anticlockwise, seen from above. */
  yawRad: number;
}

export const WORLD: Frame = { origin: [0, 0, 0], yawRad: 0 };

/** The yaw that turns +z to each point of the compass. */
export const FACING = { south: 0, east: Math.PI / 2, north: Math.PI, west: -Math.PI / 2 };

export function turn({ yawRad }: Frame, [x, y, z]: Vec3): Vec3 {
  const [sin, cos] = [Math.sin(yawRad), Math.cos(yawRad)];
  return [x * cos + z * sin, y, z * cos - x * sin];
}

export function toWorld(frame: Frame, point: Vec3): Vec3 {
  const [x, y, z] = turn(frame, point);
  return [frame.origin[0] + x, frame.origin[1] + y, frame.origin[2] + z];
}

export function within(frame: Frame, offset: Vec3, yawRad = 0): Frame {
  return { origin: toWorld(frame, offset), yawRad: frame.yawRad + yawRad };
}

/** The yaw that lays the x axis along a line. */
export function yawAlong(from: Point, to: Point): number {
  return Math.atan2(from[1] - to[1], to[0] - from[0]);
}

export function distance(from: Point, to: Point): number {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

export function rounded(value: number, steps = 1000): number {
  // Adding zero turns -0 into 0.
  return Math.round(value * steps) / steps + 0;
}

export function toMillimetres([x, y, z]: Vec3): [number, number, number] {
  return [rounded(x), rounded(y), rounded(z)];
}

export function rotationOf({ yawRad }: Frame): Quat {
  return [0, rounded(Math.sin(yawRad / 2), 1e7), 0, rounded(Math.cos(yawRad / 2), 1e7)];
}

/** The middles of equal spans, each about `spacing` long, from `start` to `end`. */
export function spaced(start: number, end: number, spacing: number): number[] {
  const count = Math.max(1, Math.round(Math.abs(end - start) / spacing));
  return Array.from({ length: count }, (_, n) => start + ((end - start) * (n + 0.5)) / count);
}
