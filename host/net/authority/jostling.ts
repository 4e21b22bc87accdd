// Players see one another late, so two who brush past never agree with the server on who blocked whom.
import type { Walking } from "../../../kernel/ownership/motion.ts";
import type { Player } from "../../../kernel/players/player.ts";
import { SPRINT_MS } from "../../../kernel/players/walk.ts";
import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import { lengthOf, levelLength, subtract } from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import { type Gap, isSameFloor, NO_GAP } from "./gap.ts";

/** As far as someone can run while they are seen late. */
const NEAR_M = 5;
/** For the rounding of a report's numbers. */
const MOST_MS = SPRINT_MS * 1.002;
/** Or keeping quiet would earn a leap. */
const MOST_STEPS = 20;

export function isAmongOthers({ players }: WorldState, player: Player): boolean {
  return players.all.some(
    (other) =>
      other !== player &&
      !other.seat &&
      lengthOf(subtract(other.position, player.position)) <= NEAR_M,
  );
}

/**
 * Only height counts, if they could have run there in the steps since they were last believed.
 * Undefined if they could not.
 */
export function jostledGap(
  own: Walking,
  reported: Walking,
  believed: Walking,
  steps: number,
): Gap | undefined {
  if (!isSameFloor(own, reported) || !isSameFloor(believed, reported)) return undefined;
  const wentM = levelLength(subtract(reported.position, believed.position));
  if (wentM > (MOST_MS * Math.min(steps, MOST_STEPS)) / TICKS_PER_SECOND) return undefined;
  if (levelLength(reported.velocity) > MOST_MS) return undefined;
  const climbMs = reported.velocity[1] - own.velocity[1];
  return {
    ...NO_GAP,
    positionM: Math.abs(reported.position[1] - own.position[1]),
    velocityMs: Math.abs(climbMs),
    gainMs: Math.max(0, climbMs),
  };
}
