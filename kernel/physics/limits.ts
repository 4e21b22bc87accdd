// What keeps one mod's bodies from wrecking the physics, or taking all of a tick.
import type { ModLimits } from "../formats/limits.ts";

export const MIN_SIZE_M = 0.01;
/** These bound a collider's size, and its distance from its class's origin. */
export const MAX_MOVING_SIZE_M = 64;
export const MAX_STATIC_SIZE_M = 256;

export const MIN_MASS_KG = 0.01;
export const MAX_MASS_KG = 1_000_000;

export const MAX_HULL_POINTS = 128;
export const MAX_HULLS_PER_PART = 16;
/** Shared equally among its hulls and triangle meshes. */
export const MAX_VERTICES_PER_CLASS = 131_072;
/** Shared likewise among a base world's triangle meshes. */
export const MAX_VERTICES_PER_BASE = 4_194_304;
export const MAX_MOVING_TRIANGLES = 256;
export const MAX_STATIC_TRIANGLES = 16_384;

/** For the intricate shapes of each pair of mods, in units of a box against a box. */
export const CONTACT_WORK_PER_STEP = 32_768;

/** The most that all pushes together change a body's velocity in one tick. */
export const MAX_PUSH_MS = 50;
export const MAX_TWIST_RADS = 30;
/** Pushes cannot take a body past this, and a kinematic body that moves faster teleports. */
export const MAX_SPEED_MS = 150;

/** As much as any health, and small enough for a 32-bit float. */
export const MAX_JOULES = 1e15;

/** A body that falls below this leaves the physics. */
export const LOST_BELOW_M = -1000;

export type Pool = "spawned" | "placed moving" | "placed static";

/** How many colliders a mod may have in a pool. They grow with limits that a world can raise. */
export function collidersAllowed({ spawnMax, placements }: ModLimits, pool: Pool): number {
  if (pool === "spawned") return Math.max(4 * spawnMax, 128);
  return pool === "placed moving" ? Math.floor(placements / 4) : 2 * placements;
}
