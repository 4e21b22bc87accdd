// Moves a player's capsule through the world, sliding along whatever it meets.
import type { Hit, Skip } from "../physics/queries.ts";
import { add, dot, lengthOf, NO_ROTATION, scale, subtract, type Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { HEIGHT_M, RADIUS_M, STEP_M } from "./player.ts";

/** The gap kept between the capsule and a surface, so that the next sweep starts clear of it. */
export const SKIN_M = 0.02;
export const CAPSULE = {
  kind: "capsule",
  radiusM: RADIUS_M,
  lengthM: HEIGHT_M - STEP_M - SKIN_M,
} as const;

const MAX_SLIDES = 4;
const NEGLIGIBLE_M = 1e-5;
/** Turns a slide a little off its surface, which rounding would otherwise have it meet again. */
const LIFT_M = 1e-3;

export function centreAbove(feet: Vec3): Vec3 {
  return [feet[0], feet[1] + HEIGHT_M - CAPSULE.lengthM / 2, feet[2]];
}

/** The entities that the capsule would be inside, 0 being the base world. */
export function overlapsAt({ physics }: WorldState, feet: Vec3, skip: Skip): number[] {
  const pose = { position: centreAbove(feet), rotation: NO_ROTATION };
  return physics.queries.overlaps(CAPSULE, pose, skip).map(({ entity }) => entity);
}

/** A surface's normal as if it were an upright wall. Zero for a floor or a ceiling. */
export function asWall([x, , z]: Vec3): Vec3 {
  const length = Math.sqrt(x * x + z * z);
  return length < NEGLIGIBLE_M ? [0, 0, 0] : [x / length, 0, z / length];
}

/** What is left of a vector when it may not go into a surface. */
export function along(vector: Vec3, normal: Vec3): Vec3 {
  return subtract(vector, scale(normal, Math.min(0, dot(vector, normal))));
}

/** A level move treats every surface as a wall, so that it never climbs what is too steep. */
export function slide(
  { physics }: WorldState,
  from: Vec3,
  move: Vec3,
  skip: Skip,
): { feet: Vec3; hits: Hit[] } {
  const hits: Hit[] = [];
  let feet = from;
  let left = move;
  while (hits.length < MAX_SLIDES) {
    const lengthM = lengthOf(left);
    // Turning back on itself means that it is in a corner.
    if (lengthM < NEGLIGIBLE_M || dot(left, move) <= 0) break;
    const direction = scale(left, 1 / lengthM);
    const pose = { position: centreAbove(feet), rotation: NO_ROTATION };
    const hit = physics.queries.sweep(CAPSULE, pose, direction, lengthM + SKIN_M, skip);
    if (!hit) return { feet: add(feet, left), hits };
    hits.push(hit);
    const squareness = Math.max(-dot(direction, hit.normal), NEGLIGIBLE_M);
    const freeM = Math.max(0, hit.distanceM - SKIN_M / squareness);
    feet = add(feet, scale(direction, freeM));
    const normal = move[1] === 0 ? asWall(hit.normal) : hit.normal;
    const rest = along(scale(direction, lengthM - freeM), normal);
    left = lengthOf(rest) < LIFT_M ? [0, 0, 0] : add(rest, scale(normal, LIFT_M));
  }
  return { feet, hits };
}
