// A player who stands on a moving body goes with it, and keeps its speed when they step off.
import type { Hit } from "../physics/queries.ts";
import { TICKS_PER_SECOND } from "../schedule/system.ts";
import { add, lengthOf, NO_ROTATION, relativeTo, rotate, scale, subtract } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { MAX_CARRY_M, type Player } from "./player.ts";
import { slide } from "./sweep.ts";

/** A lighter thing slips from under their feet instead. */
const MIN_PLATFORM_KG = 40;

export function ridePlatform(state: WorldState, player: Player): void {
  const { platform } = player.gait;
  const pose = platform && state.physics.part(platform.entity, platform.part)?.pose;
  if (!platform || !pose) return;
  const feet = add(pose.position, rotate(pose.rotation, platform.local));
  const move = subtract(feet, player.position);
  if (lengthOf(move) > MAX_CARRY_M) return;
  const isOwn = (entity: number): boolean => entity === player.entity || entity === platform.entity;
  player.position = slide(state, player.position, move, isOwn).feet;
  platform.velocity = scale([move[0], 0, move[2]], TICKS_PER_SECOND);
}

export function standOn(state: WorldState, player: Player, ground: Hit | undefined): void {
  const { gait, position } = player;
  const before = gait.platform?.velocity ?? [0, 0, 0];
  const part = ground && state.physics.part(ground.entity, ground.part);
  const isSame = gait.platform?.entity === ground?.entity;
  gait.platform = undefined;
  if (!ground || !part || (part.isDynamic && part.massKg < MIN_PLATFORM_KG)) {
    gait.velocity = add(gait.velocity, before);
    return;
  }
  const local = relativeTo(part.pose, { position, rotation: NO_ROTATION }).position;
  const [x, , z] = part.velocityAt(position);
  const velocity = isSame ? before : ([x, 0, z] as const);
  gait.velocity = add(gait.velocity, subtract(before, velocity));
  gait.platform = { entity: ground.entity, part: ground.part, local, velocity };
}
