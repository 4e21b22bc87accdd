import { directionOf } from "../space/angles.ts";
import type { Pose, Vec3 } from "../space/pose.ts";
import type { Action } from "./inputs.ts";

/** One rigid body of an entity. `part` is a position in its class's `parts`. */
export interface PartOf {
  entity: number;
  part: number;
}

/** What a player on foot remembers from tick to tick. */
export interface Gait {
  /** Relative to what they stand on. */
  velocity: Vec3;
  /** 0 on the ground. */
  airTicks: number;
  /** A jump that was asked for too early is still owed until this tick. */
  jumpUntil: number;
  /** Above the feet. It eases, so that kerbs and crouching do not jolt the view. */
  eyeM: number;
  /** A body that carries them, with their feet in its frame, and its velocity there. */
  platform?: PartOf & { local: Pose; velocity: Vec3 };
  /** How far platforms have turned them. A client turns the view by as much. */
  turnedRad: number;
}

/** Everything about one player. `structuredClone` can copy it. */
export interface Player {
  readonly slot: number;
  readonly entity: number;
  name: string;
  /** A digest of their account. */
  readonly identity: string;

  move: readonly [right: number, forward: number];
  pedals: readonly [throttle: number, brake: number];
  yawRad: number;
  pitchRad: number;
  /** The last time that they were made to face some way. A client turns the view to it, once. */
  faced?: { count: number; yawRad: number };
  readonly buttons: Map<Action, { isDown: boolean; pressedAt: number; releasedAt: number }>;

  /** Of the feet or, when seated, of the seat. */
  position: Vec3;
  gait: Gait;
  /** Set until room has been found for them: first at `position`, or only at a spawn point. */
  arriving?: "here" | "spawn";
  /** The last two places where they stood on firm ground, the older first. */
  footholds: Vec3[];

  seat?: { entity: number; index: number; since: number; yawRad: number; boardedFrom: Vec3 };
  tool?: { entity: number; since: number };
  /** What their tool has hold of. */
  grip?: PartOf & { untilTick: number };
  /** By mod, the last tick in which they used, rode or held one of its things. */
  readonly dealings: Map<string, number>;

  hasOptedIn: boolean;
  healthJ: number;
  hurtAt: number;
  /** They are down, and get up at this tick. */
  getsUpAt?: number;
  /** Nothing hurts them before this tick. */
  safeUntil: number;

  /** The triggers that they are in, ascending. */
  triggers: number[];
}

export const RADIUS_M = 0.3;
export const HEIGHT_M = 1.8;
/** They walk up anything this low. Their capsule starts here, and rays are their legs. */
export const STEP_M = 0.35;
export const STANDING_EYE_M = 1.65;

/** The furthest that a seat or a floor takes a player in a tick. More would be teleporting them. */
export const MAX_CARRY_M = 3;

/** Before any tick. */
export const NEVER = -0x4000_0000;

export function standingStill(): Gait {
  return { velocity: [0, 0, 0], airTicks: 0, jumpUntil: NEVER, eyeM: STANDING_EYE_M, turnedRad: 0 };
}

export function eyeOf({ position, gait }: Player): Vec3 {
  return [position[0], position[1] + gait.eyeM, position[2]];
}

/** Each mod asks for it, for each player, in most ticks. */
const aims = new WeakMap<Player, { yawRad: number; pitchRad: number; aim: Vec3 }>();

/** The way that they look, with a length of 1. */
export function aimOf(player: Player): Vec3 {
  const { yawRad, pitchRad } = player;
  const known = aims.get(player);
  // `===` would take -0 for 0, and what a mod is told must not depend on what was asked before.
  if (known && Object.is(known.yawRad, yawRad) && Object.is(known.pitchRad, pitchRad))
    return known.aim;
  const aim = directionOf(yawRad, pitchRad);
  aims.set(player, { yawRad, pitchRad, aim });
  return aim;
}

export function isKnockedDown(player: Player): boolean {
  return player.getsUpAt !== undefined;
}
