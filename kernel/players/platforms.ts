// A player on or in a moving body lives in its frame, and keeps its speed when they leave it.
import { NO_ENTITY } from "../entities/entity-store.ts";
import type { Part } from "../physics/bodies/part.ts";
import type { Hit, Skip } from "../physics/queries.ts";
import { TICKS_PER_SECOND } from "../schedule/system.ts";
import { directionOf, rotationOf, wrapAngle, yawOf } from "../space/angles.ts";
import {
  add,
  compose,
  lengthOf,
  limit,
  NO_ROTATION,
  relativeTo,
  rotate,
  scale,
  subtract,
  type Vec3,
} from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { DOWN, findFooting } from "./footing.ts";
import { MAX_CARRY_M, type PartOf, type Player, STEP_M } from "./player.ts";
import { overlapsAt, slide } from "./sweep.ts";

/** A lighter thing slips from under their feet instead. */
const MIN_PLATFORM_KG = 40;
/** Off their feet, they stay in its frame while it is this close below them. */
const ABOVE_PLATFORM_M = 3;
const NORTH: Vec3 = [0, 0, -1];
const STILL: Vec3 = [0, 0, 0];
/** The smallest first. */
const NUDGES = [0.01, 0.03, 0.08, 0.2].flatMap((lengthM) =>
  [0, 2, 4, 6, 1, 3, 5, 7].map((eighths) => scale(directionOf((eighths * Math.PI) / 4), lengthM)),
);

function partOf({ physics }: WorldState, place: PartOf | undefined): Part | undefined {
  const part = place && physics.part(place.entity, place.part);
  return part?.isInEngine ? part : undefined;
}

function canCarry(part: Part | undefined): part is Part {
  return part !== undefined && !(part.isDynamic && part.massKg < MIN_PLATFORM_KG);
}

function level([x, , z]: Vec3): Vec3 {
  return [x, 0, z];
}

/** Limited, because far from a spinning body it would be absurd. */
function velocityAt(part: Part | undefined, point: Vec3): Vec3 | undefined {
  return part && limit(part.velocityAt(point), MAX_CARRY_M * TICKS_PER_SECOND);
}

/** In the world's frame. */
export function velocityOf({ gait }: Player): Vec3 {
  return gait.platform ? add(gait.velocity, gait.platform.velocity) : gait.velocity;
}

/** A wall that tilts as its body rolls would come to enclose an upright capsule. */
function keepClear(state: WorldState, player: Player, platform: number): void {
  const others: Skip = (entity) => entity !== platform;
  if (!overlapsAt(state, player.position, others).includes(platform)) return;
  const isClear = (feet: Vec3): boolean => overlapsAt(state, feet, others).length === 0;
  const nudge = NUDGES.find((one) => isClear(add(player.position, one)));
  if (nudge) player.position = add(player.position, nudge);
}

/** Moves them as their platform moved in the last step. */
export function ridePlatform(state: WorldState, player: Player): void {
  const { gait } = player;
  const { platform } = gait;
  const part = partOf(state, platform);
  if (!platform || !part || part.kind === "static") return;
  const { position, rotation } = compose(part.pose, platform.local);
  const move = subtract(position, player.position);
  if (!(lengthOf(move) <= MAX_CARRY_M)) return;
  // Cargo and other passengers have made the same move, so only what is fixed can be in the way.
  const canMove: Skip = (entity) => state.physics.part(entity)?.kind !== "static";
  player.position = slide(state, player.position, move, canMove).feet;
  keepClear(state, player, platform.entity);

  const turnRad = yawOf(rotate(rotation, NORTH));
  gait.velocity = rotate(rotationOf(turnRad), gait.velocity);
  gait.turnedRad = wrapAngle(gait.turnedRad + turnRad);
}

/**
 * What contacts did to their capsule in the last step. It set off at its platform's velocity, and
 * being brought to the platform's new one, as in a crash, is no knock.
 */
export function knockOn(state: WorldState, player: Player): Vec3 {
  const { platform } = player.gait;
  const velocity = state.physics.characters.knock(player.entity);
  const knock = level(subtract(velocity, platform?.velocity ?? STILL));
  const now = velocityAt(partOf(state, platform), player.position);
  const inFrame = now ? level(subtract(velocity, now)) : knock;
  return lengthOf(inFrame) < lengthOf(knock) ? inFrame : knock;
}

/** They are jumping, or on some light cargo, with the platform still beneath them. */
export function isOver(state: WorldState, feet: Vec3, platform: number): boolean {
  const knees = add(feet, [0, STEP_M, 0]);
  const others: Skip = (entity) => entity !== platform;
  return state.physics.queries.ray(knees, DOWN, ABOVE_PLATFORM_M, others)?.entity === platform;
}

function platformUnder(state: WorldState, player: Player, ground?: Hit): Part | undefined {
  if (ground?.entity === NO_ENTITY) return undefined;
  const underfoot = partOf(state, ground);
  if (canCarry(underfoot)) return underfoot;
  const before = partOf(state, player.gait.platform);
  return before && isOver(state, player.position, before.entity) ? before : undefined;
}

/** Changes frame if need be, which leaves their velocity in the world as it was. */
export function standOn(state: WorldState, player: Player, ground: Hit | undefined): void {
  const { gait, position } = player;
  const before = gait.platform;
  const part = platformUnder(state, player, ground);
  const velocity = velocityAt(part, position) ?? STILL;
  if (part?.entity !== before?.entity) {
    const left = velocityAt(partOf(state, before), position) ?? before?.velocity ?? STILL;
    gait.velocity = add(gait.velocity, level(subtract(left, velocity)));
  }
  gait.platform = part && {
    entity: part.entity,
    part: part.index,
    local: relativeTo(part.pose, { position, rotation: NO_ROTATION }),
    velocity,
  };
}

/** One who has just been put on a platform is at rest on it. */
export function stepAboard(state: WorldState, player: Player): void {
  const isPlayer: Skip = (entity) => state.players.isPlayer(entity);
  standOn(state, player, findFooting(state, player.position, STEP_M, isPlayer));
  if (player.gait.platform) player.gait.velocity = STILL;
}
