// Finds room for a vehicle that has come from another kernel, where other things stood elsewhere.
import { NO_ENTITY } from "../entities/entity-store.ts";
import type { Assembly } from "../physics/bodies/assembly.ts";
import { releaseShape } from "../physics/engine/raw-shapes.ts";
import type { Shape } from "../physics/plans/shape.ts";
import type { Skip } from "../physics/queries.ts";
import { DOWN } from "../players/footing.ts";
import { isInSight, pointsAround } from "../players/standing-room.ts";
import { add, compose, NO_ROTATION, type Pose, scale, type Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";

/** Of each part's bounds, so that what it merely touches is not in its way. */
const CORE_SHARE = 0.8;
const RING_RADII_M = [3, 5, 8, 12];
const OVERHEAD_M = [2, 4, 8];
/** Its origin may be on the ground, so rays start above that. */
const RAISED: Vec3 = [0, 1, 0];
const MAX_DROP_M = 3;

function obstaclesAt({ physics }: WorldState, assembly: Assembly, pose: Pose): number[] {
  const isItself: Skip = (entity) => entity === assembly.entity;
  const attached = assembly.solids.filter(({ isLoose }) => !isLoose);
  return attached.flatMap(({ index }) => {
    const { centre, halfDims } = assembly.blueprint.parts[index].bounds;
    const core: Shape = { kind: "box", dims: scale(halfDims, 2 * CORE_SHARE) };
    const corePose = compose(pose, { position: centre, rotation: NO_ROTATION });
    const solids = physics.queries.overlaps(core, corePose, isItself);
    releaseShape(core);
    return solids.map(({ entity }) => entity);
  });
}

/** Not through a wall of the base world, and over an edge only if it was flying or afloat. */
function isWithinReach(state: WorldState, from: Vec3, to: Vec3): boolean {
  const isPlaced: Skip = () => true;
  const [start, end] = [add(from, RAISED), add(to, RAISED)];
  const hasGround = (point: Vec3): boolean =>
    state.physics.queries.ray(point, DOWN, MAX_DROP_M, isPlaced) !== undefined;
  return isInSight(state, start, end, isPlaced) && (hasGround(end) || !hasGround(start));
}

/** Undefined if it can stay where it is, or if there is nowhere better. */
export function clearerPose(state: WorldState, assembly: Assembly): Pose | undefined {
  const { pose } = assembly.parts[0];
  // The base world is the same everywhere, and it stood here in that.
  if (obstaclesAt(state, assembly, pose).every((entity) => entity === NO_ENTITY)) return undefined;
  const around = pointsAround(pose.position, 0, RING_RADII_M);
  const above = OVERHEAD_M.map((heightM) => add(pose.position, [0, heightM, 0]));
  return [...around.filter((point) => isWithinReach(state, pose.position, point)), ...above]
    .map((position) => ({ position, rotation: pose.rotation }))
    .find((candidate) => obstaclesAt(state, assembly, candidate).length === 0);
}
