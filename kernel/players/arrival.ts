// Putting a player on their feet: when they join, when they are stuck, and after a fall.
import { NO_ENTITY } from "../entities/entity-store.ts";
import { WORLD_RADIUS_M } from "../formats/space.ts";
import type { Hit } from "../physics/queries.ts";
import { lengthOf, subtract, type Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { DOWN } from "./footing.ts";
import { spawnOf } from "./joining.ts";
import { stepAboard } from "./platforms.ts";
import { type Player, standingStill } from "./player.ts";
import { findRoom, pointsAbove, pointsAround } from "./standing-room.ts";

/** So that the older of two footholds is well back from the edge that they fell off. */
const FOOTHOLD_SPACING_M = 2;
const MAX_DROP_M = 100;

/** On the ground if there is any near, so that no one is put over an edge. */
function roomAt(state: WorldState, player: Player, from: Vec3): Vec3 | undefined {
  const points = [from, ...pointsAround(from, player.yawRad), ...pointsAbove(from)];
  const search = { from, points, passable: () => true };
  return (
    findRoom(state, player, { ...search, accepts: (ground) => ground !== undefined }) ??
    (isOverLand(state, from)
      ? findRoom(state, player, { ...search, accepts: () => true })
      : undefined)
  );
}

function isOverLand({ physics, players }: WorldState, point: Vec3): boolean {
  const dropM = Math.min(MAX_DROP_M, point[1] - players.respawnBelowM);
  return dropM > 0 && physics.queries.ray(point, DOWN, dropM) !== undefined;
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
  stepAboard(state, player);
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
