import { WORLD_RADIUS_M } from "../formats/space.ts";
import type { WorldState } from "../state/world-state.ts";
import { clamp } from "./clamp.ts";
import { normalise, type Pose, rotationAt, vectorAt } from "./pose.ts";

/** Undefined if the entity has gone, or is the world entity. */
export function poseOf({ entities, vocabulary }: WorldState, entity: number): Pose | undefined {
  const rows = entities.groupOf(entity)?.components.get(vocabulary.transform);
  const row = rows?.rowOf(entity) ?? -1;
  if (!rows || row < 0) return undefined;
  return {
    position: vectorAt(rows.columns[vocabulary.position.index].current.lanes, 3 * row),
    rotation: rotationAt(rows.columns[vocabulary.rotation.index].current.lanes, 4 * row),
  };
}

/** A position past the world's edge stops at it, so that it stays one that mods may write back. */
export function setPose({ entities, vocabulary }: WorldState, entity: number, pose: Pose): void {
  const rows = entities.groupOf(entity)?.components.get(vocabulary.transform);
  const row = rows?.rowOf(entity) ?? -1;
  if (!rows || row < 0) return;
  const positions = rows.columns[vocabulary.position.index].current.lanes;
  const rotations = rows.columns[vocabulary.rotation.index].current.lanes;
  const rotation = normalise(pose.rotation);
  for (let axis = 0; axis < 3; axis++) {
    positions[3 * row + axis] = clamp(pose.position[axis], -WORLD_RADIUS_M, WORLD_RADIUS_M);
  }
  for (let lane = 0; lane < 4; lane++) rotations[4 * row + lane] = rotation[lane];
  entities.noteSet(entity, vocabulary.transform);
}
