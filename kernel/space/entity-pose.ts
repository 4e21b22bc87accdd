import { WORLD_RADIUS_M } from "../formats/space.ts";
import type { WorldState } from "../state/world-state.ts";
import { normalise, type Pose, type Quat, type Vec3 } from "./pose.ts";

function floatsOf(bytes: Uint8Array): number[] {
  return [...new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4)];
}

function bytesOf(lanes: readonly number[]): Uint8Array {
  return new Uint8Array(Float32Array.from(lanes).buffer);
}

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
  const inside = pose.position.map((m) => Math.min(Math.max(m, -WORLD_RADIUS_M), WORLD_RADIUS_M));
  entities.setValue(entity, vocabulary.position, bytesOf(inside));
  entities.setValue(entity, vocabulary.rotation, bytesOf(normalise(pose.rotation)));
}
