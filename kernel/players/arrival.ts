// Putting a player on their feet: when they join, when they are stuck, and after a fall.
import { NO_ENTITY } from "../entities/entity-store.ts";
import { WORLD_RADIUS_M } from "../formats/space.ts";
import type { Hit } from "../physics/queries.ts";
import { lengthOf, subtract, type Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { spawnOf } from "./joining.ts";
import { type Player, standingStill } from "./player.ts";
import { findRoom } from "./standing-room.ts";

/** So that the older of two footholds is well back from the edge that they fell off. */
const FOOTHOLD_SPACING_M = 2;

function roomAt(state: WorldState, player: Player, point: Vec3): Vec3 | undefined {
  return findRoom(state, player, {
    around: point,
    first: point,
    yawRad: player.yawRad,
    passable: () => true,
  });
}

/**
 * At or near `wanted`, or else a spawn point. If even that is built over they arrive inside
 * whatever is there, and can walk out of it.
 */
export function arrive(state: WorldState, player: Player, wanted?: Vec3): void {
  const spawn = spawnOf(state, player.slot).position;
  const near = wanted && roomAt(state, player, wanted);
  player.position = near ?? roomAt(state, player, spawn) ?? spawn;
  player.gait = standingStill();
  player.arriving = undefined;
  player.footholds = [];
}

/** Only the base world counts as firm: a mod's floor may be gone by the time that it is needed. */
export function noteFoothold(player: Player, ground: Hit | undefined): void {
  const latest = player.footholds.at(-1);
  if (ground?.entity !== NO_ENTITY) return;
  if (latest && lengthOf(subtract(player.position, latest)) < FOOTHOLD_SPACING_M) return;
  player.footholds = latest ? [latest, player.position] : [player.position];
}

export function rescueIfLost(state: WorldState, player: Player): void {
  const { position, footholds } = player;
  const isOutside = position.some((m) => !(Math.abs(m) <= WORLD_RADIUS_M));
  if (isOutside || position[1] < state.players.respawnBelowM) arrive(state, player, footholds[0]);
}
