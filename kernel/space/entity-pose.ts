import { WORLD_RADIUS_M } from "../formats/space.ts";
import type { WorldState } from "../state/world-state.ts";
import { normalise, type Pose, type Quat, type Vec3 } from "./pose.ts";

function floatsOf(bytes: Uint8Array): number[] {
  return [...new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4)];
}

// The store copies what it is given, so these serve every call.
const POSITION = new Float32Array(3);
const ROTATION = new Float32Array(4);
const POSITION_BYTES = new Uint8Array(POSITION.buffer);
const ROTATION_BYTES = new Uint8Array(ROTATION.buffer);

/** Undefined if the entity has gone, or is the world entity. */
export function poseOf({ entities, vocabulary }: WorldState, entity: number): Pose | undefined {
  const position = entities.value(entity, vocabulary.position);
  const rotation = entities.value(entity, vocabulary.rotation);
  if (!position || !rotation) return undefined;
  return {
    position: floatsOf(position) as unknown as Vec3,
    rotation: floatsOf(rotation) as unknown as Quat,
  };
}

/** A position past the world's edge stops at it, so that it stays one that mods may write back. */
export function setPose({ entities, vocabulary }: WorldState, entity: number, pose: Pose): void {
  const rotation = normalise(pose.rotation);
  for (let axis = 0; axis < 3; axis++) {
    POSITION[axis] = Math.min(Math.max(pose.position[axis], -WORLD_RADIUS_M), WORLD_RADIUS_M);
  }
  for (let lane = 0; lane < 4; lane++) ROTATION[lane] = rotation[lane];
  entities.setValue(entity, vocabulary.position, POSITION_BYTES);
  entities.setValue(entity, vocabulary.rotation, ROTATION_BYTES);
}
