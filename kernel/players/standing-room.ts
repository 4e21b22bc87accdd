// Finds somewhere near a point where a player fits.
import type { Hit, Skip } from "../physics/queries.ts";
import { directionOf } from "../space/angles.ts";
import { add, lengthOf, scale, subtract, type Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { DOWN, isWalkable } from "./footing.ts";
import { type Player, RADIUS_M } from "./player.ts";
import { overlapsAt } from "./sweep.ts";

export interface RoomSearch {
  /** Where they come from. */
  from: Vec3;
  /** In order of preference. */
  points: readonly Vec3[];
  /** What the way there may lead through. */
  passable: Skip;
  /** Whether they may stand on that ground or, given none, fall. */
  accepts(ground: Hit | undefined): boolean;
}

const RING_RADII_M = [0.9, 1.6, 2.6, 4];
/** In eighths of a turn: left, right, behind, and so on, leaving straight ahead until last. */
const BEARINGS = [2, -2, 3, -3, 4, 1, -1, 0];
const OVERHEAD_M = [1.5, 3];
const WAIST: Vec3 = [0, 1, 0];
/** From the waist. Ground further down is a fall, not a step. */
const STEP_DOWN_M = 2.5;

/** Nearest first, and starting on the left of someone who faces that way. */
export function pointsAround(centre: Vec3, yawRad: number, radiiM = RING_RADII_M): Vec3[] {
  const ways = BEARINGS.map((eighths) => directionOf(yawRad + (eighths * Math.PI) / 4));
  return radiiM.flatMap((radiusM) => ways.map((way) => add(centre, scale(way, radiusM))));
}

export function pointsAbove(centre: Vec3): Vec3[] {
  return OVERHEAD_M.map((heightM) => add(centre, [0, heightM, 0]));
}

export function isInSight(state: WorldState, from: Vec3, to: Vec3, skip: Skip): boolean {
  const way = subtract(to, from);
  const lengthM = lengthOf(way);
  return lengthM === 0 || !state.physics.queries.ray(from, scale(way, 1 / lengthM), lengthM, skip);
}

/** By their positions, since a capsule that was placed this tick cannot yet be found. */
function isCrowded({ players }: WorldState, player: Player, feet: Vec3): boolean {
  const others = players.all.filter((other) => other !== player && !other.seat && !other.arriving);
  return others.some(({ position }) => lengthOf(subtract(position, feet)) < 2 * RADIUS_M);
}

/** Where their feet would go. */
export function findRoom(state: WorldState, player: Player, search: RoomSearch): Vec3 | undefined {
  const { physics, players } = state;
  const isPlayer: Skip = (entity) => players.isPlayer(entity);
  const passable: Skip = (entity) => isPlayer(entity) || search.passable(entity);
  for (const point of search.points) {
    const waist = add(point, WAIST);
    const hit = physics.queries.ray(waist, DOWN, STEP_DOWN_M, isPlayer);
    const ground = hit && hit.point[1] >= players.respawnBelowM ? hit : undefined;
    if ((ground && !isWalkable(ground)) || !search.accepts(ground)) continue;
    const feet: Vec3 = [point[0], ground?.point[1] ?? point[1], point[2]];
    if (feet[1] < players.respawnBelowM || isCrowded(state, player, feet)) continue;
    if (overlapsAt(state, feet, isPlayer).length > 0) continue;
    if (isInSight(state, add(search.from, WAIST), waist, passable)) return feet;
  }
  return undefined;
}
