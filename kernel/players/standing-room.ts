// Finds somewhere near a point where a player fits.
import type { Skip } from "../physics/queries.ts";
import { directionOf } from "../space/angles.ts";
import { add, lengthOf, scale, subtract, type Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { DOWN, isWalkable } from "./footing.ts";
import { type Player, RADIUS_M } from "./player.ts";
import { overlapsAt } from "./sweep.ts";

export interface RoomSearch {
  around: Vec3;
  /** The search starts on the left of someone who faces this way. */
  yawRad: number;
  /** Tried before the rest. */
  first?: Vec3;
  /** What the way there may lead through. */
  passable: Skip;
}

const RING_RADII_M = [0.9, 1.6, 2.6, 4];
/** In eighths of a turn: left, right, behind, and so on, leaving straight ahead until last. */
const BEARINGS = [2, -2, 3, -3, 4, 1, -1, 0];
const OVERHEAD_M = [1.5, 3];
const WAIST: Vec3 = [0, 1, 0];
/** Ground close below is better, so that no one steps off a bridge who could stay on it. */
const DROPS_M = [2.5, 100];

function candidates({ around, yawRad, first }: RoomSearch): Vec3[] {
  const ways = BEARINGS.map((eighths) => directionOf(yawRad + (eighths * Math.PI) / 4));
  return [
    ...(first ? [first] : []),
    ...RING_RADII_M.flatMap((radiusM) => ways.map((way) => add(around, scale(way, radiusM)))),
    ...OVERHEAD_M.map((heightM) => add(around, [0, heightM, 0])),
  ];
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

/** Where their feet would go. It is clear, and has dry ground below it. */
export function findRoom(state: WorldState, player: Player, search: RoomSearch): Vec3 | undefined {
  const { physics, players } = state;
  const isPlayer: Skip = (entity) => players.isPlayer(entity);
  const passable: Skip = (entity) => isPlayer(entity) || search.passable(entity);
  const points = candidates(search);
  for (const dropM of DROPS_M) {
    for (const point of points) {
      const waist = add(point, WAIST);
      const ground = physics.queries.ray(waist, DOWN, dropM, isPlayer);
      if (!ground || !isWalkable(ground) || ground.point[1] < players.respawnBelowM) continue;
      const feet: Vec3 = dropM === DROPS_M[0] ? [point[0], ground.point[1], point[2]] : point;
      if (isCrowded(state, player, feet) || overlapsAt(state, feet, isPlayer).length > 0) continue;
      if (isInSight(state, add(search.around, WAIST), waist, passable)) return feet;
    }
  }
  return undefined;
}
