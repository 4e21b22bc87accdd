// Where on the screen a place in the world is, or which way it lies.
import { type PerspectiveCamera, Vector3 } from "three";
import type { Vec3 } from "../../../../kernel/space/pose.ts";

/** The half-axes of the ellipse that arrows keep to, clear of the corners' panels. 1 is the edge. */
const RING = { across: 0.62, up: 0.56 };
/** A pin nearer the edge than this would be cut off. */
const IN_VIEW = 0.92;

export interface ScreenPlace {
  /** From -1 to 1, rightwards and upwards. */
  x: number;
  y: number;
  /** Set when the place is out of view: the way to it, clockwise from straight up. */
  bearingRad?: number;
}

export function screenPlaceOf(position: Vec3, camera: PerspectiveCamera): ScreenPlace {
  const local = new Vector3(...position).applyMatrix4(camera.matrixWorldInverse);
  const { x, y } = local.clone().applyMatrix4(camera.projectionMatrix);
  const isAhead = local.z < 0;
  if (isAhead && Math.abs(x) <= IN_VIEW && Math.abs(y) <= IN_VIEW) return { x, y };
  // What is behind the player is shown below, as on a map, however high it is.
  const bearingRad = Math.atan2(local.x, isAhead ? local.y : -local.z);
  return { x: RING.across * Math.sin(bearingRad), y: RING.up * Math.cos(bearingRad), bearingRad };
}
