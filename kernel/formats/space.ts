/** Every coordinate lies within this many metres of the origin. */
export const WORLD_RADIUS_M = 100_000;

/** π, with room for an author who rounds it up. */
export const HALF_TURN_RAD = Math.PI + 1e-4;
