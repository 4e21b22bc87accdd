// Getting in, being carried and getting out. None of it calls a mod or waits for one.
import { TICKS_PER_SECOND } from "../schedule/system.ts";
import { yawOf } from "../space/angles.ts";
import {
  add,
  lengthOf,
  limit,
  type Pose,
  rotate,
  scale,
  subtract,
  type Vec3,
} from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { alight, MAX_EXIT_MS } from "./exits.ts";
import { aimOf, eyeOf, MAX_CARRY_M, type Player, STANDING_EYE_M, standingStill } from "./player.ts";
import type { Seat } from "./roster.ts";

/** From the player. Otherwise using a thing could take them anywhere that it named. */
const MAX_BOARDING_M = 8;
/** Aboard, they mean the seat that is nearest a point this far along their line of sight. */
const GLANCE_M = 1.5;
/** As if they had been in the air too long to jump. */
const THROWN_AIR_TICKS = TICKS_PER_SECOND;
const EYES_M: Record<Seat["pose"], number> = {
  stand: STANDING_EYE_M,
  sit: 0.75,
  drive: 0.75,
  ride: 0.75,
  lie: 0.25,
};

function frameOf(state: WorldState, entity: number, seat: Seat | undefined): Pose | undefined {
  return seat && state.physics.part(entity, seat.part)?.pose;
}

function pointIn({ position, rotation }: Pose, local: Vec3): Vec3 {
  return add(position, rotate(rotation, local));
}

/** Of the free seats in reach. From outside, a driving seat comes before the nearest other. */
export function chooseSeat(state: WorldState, player: Player, entity: number): number | undefined {
  const isAboard = player.gait.platform?.entity === entity;
  const glance = add(eyeOf(player), scale(aimOf(player), GLANCE_M));
  const choices = state.players.seatsOf(entity).flatMap((seat, index) => {
    const frame = frameOf(state, entity, seat);
    if (!frame || state.players.occupantOf(entity, index)) return [];
    const point = pointIn(frame, seat.pos);
    const distanceM = lengthOf(subtract(point, player.position));
    if (distanceM > MAX_BOARDING_M || point[1] < state.players.respawnBelowM) return [];
    if (isAboard) return { index, rank: lengthOf(subtract(point, glance)) };
    return { index, rank: distanceM + (seat.driver ? 0 : MAX_BOARDING_M) };
  });
  return choices.sort((a, b) => a.rank - b.rank)[0]?.index;
}

export function sit(state: WorldState, player: Player, entity: number, index: number): void {
  const seat = state.players.seatsOf(entity)[index];
  const frame = frameOf(state, entity, seat) as Pose;
  const yawRad = yawOf(rotate(frame.rotation, seat.facing));
  player.seat = { entity, index, since: state.tick + 1, yawRad, boardedFrom: player.position };
  player.position = pointIn(frame, seat.pos);
  player.gait = { ...standingStill(), eyeM: EYES_M[seat.pose] };
}

export function getOut(state: WorldState, player: Player): void {
  if (!player.seat) return;
  const seat = state.players.seatsOf(player.seat.entity).at(player.seat.index);
  const frame = frameOf(state, player.seat.entity, seat);
  alight(state, player, frame && seat?.exit && pointIn(frame, seat.exit));
}

/** Everyone in its seats leaves them, through the air. */
export function throwRiders(state: WorldState, entity: number, velocity: Vec3): void {
  for (const player of state.players.all) {
    if (player.seat?.entity !== entity) continue;
    alight(state, player);
    const { eyeM, turnedRad } = player.gait;
    const flight = { velocity: limit(velocity, MAX_EXIT_MS), airTicks: THROWN_AIR_TICKS };
    player.gait = { ...standingStill(), eyeM, turnedRad, ...flight };
  }
}

/** A seat that vanishes, jumps or sinks leaves its occupant behind, where it last was. */
export function followSeat(state: WorldState, player: Player): void {
  if (!player.seat) return;
  const seat = state.players.seatsOf(player.seat.entity).at(player.seat.index);
  const frame = frameOf(state, player.seat.entity, seat);
  const position = seat && frame && pointIn(frame, seat.pos);
  const move = position && subtract(position, player.position);
  if (!move || !(lengthOf(move) <= MAX_CARRY_M) || position[1] < state.players.respawnBelowM) {
    alight(state, player);
    return;
  }
  player.position = position;
  player.gait.velocity = scale(move, TICKS_PER_SECOND);
  player.seat.yawRad = yawOf(rotate(frame.rotation, seat.facing));
}
