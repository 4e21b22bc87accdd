// Leeway is for open space: a move that the server's own physics did not make may not cross a wall.
import {
  type Driving,
  feetOf,
  movingParts,
  type Walking,
} from "../../../kernel/ownership/motion.ts";
import type { Assembly } from "../../../kernel/physics/bodies/assembly.ts";
import { poseIn } from "../../../kernel/physics/bodies/part.ts";
import { BODY_LANES } from "../../../kernel/physics/engine/engine.ts";
import type { Skip } from "../../../kernel/physics/queries.ts";
import { isOver } from "../../../kernel/players/platforms.ts";
import { centreAbove, overlapsAt } from "../../../kernel/players/sweep.ts";
import { add, lengthOf, rotate, scale, subtract, type Vec3 } from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import { isSameFloor } from "./gap.ts";

/** A body's middle is kept this far from a wall, so that the physics pushes it out on its own side. */
const CLEARANCE_M = 0.05;

/** An owner cannot know just where other players and loose things are. */
function looseThings({ players, physics }: WorldState): Skip {
  return (entity, isLoose) =>
    isLoose === true || players.isPlayer(entity) || physics.part(entity)?.isDynamic === true;
}

function isWallBetween(state: WorldState, from: Vec3, to: Vec3, skip: Skip): boolean {
  const move = subtract(to, from);
  const lengthM = lengthOf(move);
  if (lengthM === 0) return false;
  const direction = scale(move, 1 / lengthM);
  return state.physics.queries.ray(from, direction, lengthM + CLEARANCE_M, skip) !== undefined;
}

export function isDriveObstructed(state: WorldState, entity: number, { lanes }: Driving): boolean {
  const parts = movingParts(state.physics.assemblies.byEntity.get(entity) as Assembly);
  return parts.some((part, index) => {
    const { position, rotation } = poseIn(lanes.subarray(index * BODY_LANES));
    const centre = add(position, rotate(rotation, part.plan.centre));
    return isWallBetween(state, part.centre, centre, looseThings(state));
  });
}

/** A walker passes through whatever encloses them, so a report may not put them even partly inside. */
export function isWalkObstructed(state: WorldState, own: Walking, reported: Walking): boolean {
  const [from, to] = [feetOf(state, own) as Vec3, feetOf(state, reported) as Vec3];
  const isLoose = looseThings(state);
  const hasChangedFloor = !isSameFloor(own, reported);
  if (hasChangedFloor && reported.platform && !isOver(state, to, reported.platform.entity))
    return true;

  const floors = hasChangedFloor ? [own, reported].map(({ platform }) => platform?.entity) : [];
  const isOutOfTheWay: Skip = (entity, isPiece) =>
    floors.includes(entity) || isLoose(entity, isPiece);
  if (isWallBetween(state, centreAbove(from), centreAbove(to), isOutOfTheWay)) return true;
  const entered = overlapsAt(state, to, isLoose);
  if (entered.length === 0) return false;
  const enclosing = overlapsAt(state, from, isLoose);
  return entered.some((entity) => !enclosing.includes(entity));
}
