// One tick of a player on foot.
import type { Hit, Skip } from "../physics/queries.ts";
import { TICKS_PER_SECOND } from "../schedule/system.ts";
import { rotationOf } from "../space/angles.ts";
import { add, limit, rotate, scale, subtract, type Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { isHeld, pressedSince } from "./buttons.ts";
import { findFooting } from "./footing.ts";
import { knockOn, ridePlatform, standOn } from "./platforms.ts";
import { isKnockedDown, NEVER, type Player, STANDING_EYE_M, STEP_M } from "./player.ts";
import { bump, kick } from "./shove.ts";
import { overlapsAt, slide } from "./sweep.ts";

const DT_S = 1 / TICKS_PER_SECOND;
const WALK_MS = 4;
export const SPRINT_MS = 7;
const CROUCH_MS = 1.8;
const GROUND_ACCELERATION_MS2 = 36;
const AIR_ACCELERATION_MS2 = 9;
/** Twice the real pull, because a true jump feels like floating. */
const GRAVITY_MS2 = 20;
const JUMP_M = 1;
const JUMP_MS = Math.sqrt(2 * GRAVITY_MS2 * JUMP_M);
const MAX_FALL_MS = 55;
const MAX_KNOCK_MS = 20;
/** A jump still counts this soon before landing, or this long after walking off an edge. */
const JUMP_GRACE_TICKS = 6;
const CROUCHING_EYE_M = 1;
const KNOCKED_DOWN_EYE_M = 0.3;
/** The share of the way to its height that the eye goes each tick. */
const EYE_EASING = 0.25;

function wantedVelocity(player: Player): Vec3 {
  if (isKnockedDown(player)) return [0, 0, 0];
  const [right, forward] = player.move;
  let speedMs = isHeld(player, "sprint") ? SPRINT_MS : WALK_MS;
  if (isHeld(player, "crouch")) speedMs = CROUCH_MS;
  return scale(rotate(rotationOf(player.yawRad), limit([right, 0, -forward], 1)), speedMs);
}

function accelerate(player: Player): void {
  const { gait, move } = player;
  const isGrounded = gait.airTicks === 0;
  if (!isGrounded && move[0] === 0 && move[1] === 0) return;
  const [x, , z] = subtract(wantedVelocity(player), gait.velocity);
  const rateMs2 = isGrounded ? GROUND_ACCELERATION_MS2 : AIR_ACCELERATION_MS2;
  gait.velocity = add(gait.velocity, limit([x, 0, z], rateMs2 * DT_S));
}

function setClimb({ gait }: Player, upMs: number): void {
  gait.velocity = [gait.velocity[0], upMs, gait.velocity[2]];
}

function jumpIfAsked(player: Player, tick: number): void {
  const { gait } = player;
  if (pressedSince(player, "jump", tick)) gait.jumpUntil = tick + JUMP_GRACE_TICKS;
  if (tick > gait.jumpUntil || gait.airTicks > JUMP_GRACE_TICKS || isKnockedDown(player)) return;
  setClimb(player, JUMP_MS);
  gait.jumpUntil = NEVER;
  gait.airTicks = JUMP_GRACE_TICKS + 1;
}

function moveLevel(state: WorldState, player: Player, skip: Skip): void {
  const [x, , z] = scale(player.gait.velocity, DT_S);
  const { feet, hits } = slide(state, player.position, [x, 0, z], skip);
  player.position = feet;
  for (const hit of hits) bump(state, player, hit);
  kick(state, player, skip);
}

/** Gives whether they have come to rest on something that their legs may not find. */
function fly(state: WorldState, player: Player, skip: Skip): boolean {
  const beforeMs = player.gait.velocity[1];
  const afterMs = Math.max(beforeMs - GRAVITY_MS2 * DT_S, -MAX_FALL_MS);
  const riseM = ((beforeMs + afterMs) / 2) * DT_S;
  const { feet, hits } = slide(state, player.position, [0, riseM, 0], skip);
  const isStopped = hits.length > 0 && (feet[1] - player.position[1]) / riseM < 0.1;
  player.position = feet;
  setClimb(player, isStopped ? 0 : afterMs);
  return isStopped && riseM < 0;
}

function stepOnto(state: WorldState, player: Player, ground: Hit, skip: Skip): void {
  const riseM = ground.point[1] - player.position[1];
  player.position = slide(state, player.position, [0, riseM, 0], skip).feet;
}

function easeEye(player: Player, steppedM: number): void {
  const { gait } = player;
  let wantedM = isHeld(player, "crouch") ? CROUCHING_EYE_M : STANDING_EYE_M;
  if (isKnockedDown(player)) wantedM = KNOCKED_DOWN_EYE_M;
  const eyeM = Math.min(gait.eyeM - steppedM, STANDING_EYE_M + STEP_M);
  gait.eyeM = eyeM + (wantedM - eyeM) * EYE_EASING;
}

/** They pass through what they carry and what has come to enclose them, so nothing pins them. */
function passableTo(state: WorldState, player: Player): Skip {
  const isOwn: Skip = (entity) => entity === player.entity || entity === player.grip?.entity;
  const enclosing = overlapsAt(state, player.position, isOwn);
  return (entity) => isOwn(entity) || enclosing.includes(entity);
}

/** Gives what they then stand on. */
export function walk(state: WorldState, player: Player): Hit | undefined {
  const { gait } = player;
  ridePlatform(state, player);
  const skip = passableTo(state, player);
  const startY = player.position[1];
  gait.velocity = add(gait.velocity, limit(knockOn(state, player), MAX_KNOCK_MS));
  accelerate(player);
  jumpIfAsked(player, state.tick);
  moveLevel(state, player, skip);

  const wasGrounded = gait.airTicks === 0;
  let ground = wasGrounded ? findFooting(state, player.position, STEP_M, skip) : undefined;
  const isWedged = !ground && fly(state, player, skip);
  ground ??= findFooting(state, player.position, 0, skip);
  if (ground) stepOnto(state, player, ground, skip);
  if (gait.velocity[1] > 0) ground = undefined;
  if (ground) setClimb(player, 0);
  gait.airTicks = ground || isWedged ? 0 : gait.airTicks + 1;

  const roseM = player.position[1] - startY;
  easeEye(player, ground && (wasGrounded || roseM > 0) ? roseM : 0);
  standOn(state, player, ground);
  return ground;
}
