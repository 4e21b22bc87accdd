// Where a player goes on leaving a seat.
import { lengthOf, limit, subtract, type Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { arrive } from "./arrival.ts";
import { stepAboard } from "./platforms.ts";
import { type Player, STEP_M, standingStill } from "./player.ts";
import { findRoom, pointsAbove, pointsAround, type RoomSearch } from "./standing-room.ts";

type Seating = NonNullable<Player["seat"]>;

/** From the seat. Otherwise an exit could take a player anywhere that it named. */
const MAX_EXIT_M = 5;
export const MAX_EXIT_MS = 15;
/** About twenty seconds. From higher up, a fall would be a way to keep a player waiting. */
const MAX_FALL_M = 1000;
/** Any faster, and a driver stays aboard if there is a floor to stand on. */
const PARKED_MS = 2;

/** The best first. */
function searchesFor(state: WorldState, player: Player, seat: Seating, exit?: Vec3): RoomSearch[] {
  const from = player.position;
  const isVehicle = (entity: number | undefined): boolean => entity === seat.entity;
  const given = exit && lengthOf(subtract(exit, from)) <= MAX_EXIT_M ? [exit] : [];
  const around = pointsAround(from, seat.yawRad);
  const isDriver = state.players.seatsOf(seat.entity).at(seat.index)?.driver;
  const staysAboard = !isDriver || lengthOf(player.gait.velocity) > PARKED_MS;
  const mayFall = from[1] - state.players.respawnBelowM <= MAX_FALL_M;

  const anyGround: RoomSearch["accepts"] = (ground) => ground !== undefined;
  const notItsRoof: RoomSearch["accepts"] = (ground) =>
    ground !== undefined && !(isVehicle(ground.entity) && ground.point[1] > from[1] + STEP_M);
  const itsFloor: RoomSearch["accepts"] = (ground) =>
    staysAboard && isVehicle(ground?.entity) && notItsRoof(ground);
  const thinAir: RoomSearch["accepts"] = (ground) => mayFall && !ground;
  return [
    { from, points: given, passable: isVehicle, accepts: anyGround },
    { from, points: around, passable: () => false, accepts: itsFloor },
    { from, points: around, passable: isVehicle, accepts: notItsRoof },
    { from, points: [...given, ...around], passable: isVehicle, accepts: thinAir },
    { from, points: mayFall ? pointsAbove(from) : [], passable: isVehicle, accepts: anyGround },
  ];
}

/** If there is no room anywhere near, they go back to where they got in. */
export function alight(state: WorldState, player: Player, exit?: Vec3): void {
  const { seat } = player;
  if (!seat) return;
  player.seat = undefined;
  for (const search of searchesFor(state, player, seat, exit)) {
    const feet = findRoom(state, player, search);
    if (!feet) continue;
    const [x, , z] = player.gait.velocity;
    player.position = feet;
    player.gait = { ...standingStill(), velocity: limit([x, 0, z], MAX_EXIT_MS) };
    stepAboard(state, player);
    return;
  }
  arrive(state, player, seat.boardedFrom);
}
