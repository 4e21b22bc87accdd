// Finds the ground under a player. Rays give a face's true slope, even at the edge of a kerb.
import type { Hit, Skip } from "../physics/queries.ts";
import type { Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { STEP_M } from "./player.ts";
import { SKIN_M } from "./sweep.ts";

export const DOWN: Vec3 = [0, -1, 0];

/** The cosine of the steepest slope that can be stood on, which is 48 degrees. */
const MIN_UPRIGHTNESS = 0.669;
const LEG_M = STEP_M + SKIN_M;
const STANCE_M = 0.2;
/** Under the middle first. The others hold a player at an edge or over a crack. */
const LEGS = [
  [0, 0],
  [STANCE_M, 0],
  [-STANCE_M, 0],
  [0, STANCE_M],
  [0, -STANCE_M],
] as const;

export function isWalkable({ normal, distanceM }: Hit): boolean {
  return distanceM > 0 && normal[1] >= MIN_UPRIGHTNESS;
}

/** Ground from a step above the feet to `belowM` beneath them. */
export function findFooting(
  { physics }: WorldState,
  [x, y, z]: Vec3,
  belowM: number,
  skip: Skip,
): Hit | undefined {
  for (const [east, south] of LEGS) {
    const hit = physics.queries.ray([x + east, y + LEG_M, z + south], DOWN, LEG_M + belowM, skip);
    if (hit && isWalkable(hit)) return hit;
  }
  return undefined;
}
