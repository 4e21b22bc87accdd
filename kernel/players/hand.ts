// A tool in a player's hand. It has no bodies until it is put down.
import { directionOf, rotationOf } from "../space/angles.ts";
import { setPose } from "../space/entity-pose.ts";
import { add, type Pose, rotate, scale, type Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { eyeOf, type Player } from "./player.ts";

/** From the eye: to the right, down and forward. */
const HAND: Vec3 = [0.3, -0.3, -0.62];
const DROP_AHEAD_M = 1;
const DROP_CLEARANCE_M = 0.4;

/** A thing with seats never is, or one player could carry another off. */
export function isTool({ entities, vocabulary, players }: WorldState, entity: number): boolean {
  const isMarked = entities.has(entity, vocabulary.components.named("tool"));
  return isMarked && players.seatsOf(entity).length === 0;
}

export function pickUp(state: WorldState, player: Player, entity: number): void {
  dropTool(state, player);
  state.physics.stow(entity);
  player.tool = { entity, since: state.tick + 1 };
}

export function dropTool(state: WorldState, player: Player): void {
  if (!player.tool) return;
  const { entity } = player.tool;
  player.tool = undefined;
  player.grip = undefined;
  if (!state.entities.groupOf(entity)) return;
  const chest = add(eyeOf(player), [0, HAND[1], 0]);
  const ahead = directionOf(player.yawRad);
  const reachM = DROP_AHEAD_M + DROP_CLEARANCE_M;
  const wall = state.physics.queries.ray(chest, ahead, reachM, (other) => other === player.entity);
  const aheadM = Math.max(0, (wall?.distanceM ?? reachM) - DROP_CLEARANCE_M);
  const position = add(chest, scale(ahead, aheadM));
  setPose(state, entity, { position, rotation: rotationOf(player.yawRad) });
  state.physics.unstow(entity);
}

export function handOf({ yawRad, pitchRad }: Player, eye: Vec3): Pose {
  const rotation = rotationOf(yawRad, pitchRad);
  return { position: add(eye, rotate(rotation, HAND)), rotation };
}

export function carryTool(state: WorldState, player: Player): void {
  if (!player.tool) return;
  if (!isTool(state, player.tool.entity)) {
    dropTool(state, player);
    return;
  }
  setPose(state, player.tool.entity, handOf(player, eyeOf(player)));
}
