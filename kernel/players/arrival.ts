// Putting a player on their feet: when they join, when they are stuck, and after a fall.

import { NO_ENTITY } from "../entities/entity-store.ts";
import { WORLD_RADIUS_M } from "../formats/space.ts";
import { spawnPointOf } from "../gamemodes/game.ts";
import type { Hit, Skip } from "../physics/queries.ts";
import { wrapAngle } from "../space/angles.ts";
import { lengthOf, subtract, type Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { DOWN } from "./footing.ts";
import { spawnOf } from "./joining.ts";
import { spreadNews } from "./news.ts";
import { stepAboard } from "./platforms.ts";
import { type Player, standingStill } from "./player.ts";
import { findRoom, pointsAbove, pointsAround } from "./standing-room.ts";
import { slide } from "./sweep.ts";

/** So that the older of two footholds is well back from the edge that they fell off. */
const FOOTHOLD_SPACING_M = 2;
const MAX_DROP_M = 100;
const CAGE_M = 3;
/** Further rings round a spawn point, which make room for a full world. */
const OUTSKIRTS_M = [5, 6, 7, 8, 10, 12];

/** Some way leads further than a cage would allow, or ends at the base world. */
function isOpen(state: WorldState, feet: Vec3): boolean {
  const isPlayer: Skip = (entity) => state.players.isPlayer(entity);
  return pointsAround([0, 0, 0], 0, [CAGE_M]).some((move) =>
    slide(state, feet, move, isPlayer).hits.every(({ entity }) => entity === NO_ENTITY),
  );
}

/** On the ground if there is any near, so that no one is put over an edge. */
function roomAt(state: WorldState, player: Player, from: Vec3): Vec3 | undefined {
  const points = [from, ...pointsAround(from, player.yawRad), ...pointsAbove(from)];
  const search = { from, points, passable: () => true };
  const onGround = findRoom(state, player, { ...search, accepts: (ground) => !!ground });
  if (onGround || !isOverLand(state, from)) return onGround;
  return findRoom(state, player, { ...search, accepts: () => true });
}

export function face(player: Player, yawRad: number): void {
  player.yawRad = wrapAngle(yawRad);
  player.faced = { count: (player.faced?.count ?? 0) + 1, yawRad: player.yawRad };
}

/** A gamemode's spawn point also turns them its way. */
function roomAtSpawn(state: WorldState, player: Player): Vec3 {
  const chosen = spawnPointOf(state, player.entity);
  if (chosen) face(player, chosen.yawRad);
  const from = (chosen ?? spawnOf(state, player.slot)).position;
  const near = pointsAround(from, player.yawRad);
  const far = pointsAround(from, player.yawRad, OUTSKIRTS_M);
  const open = findRoom(state, player, {
    from,
    points: [from, ...near, ...far],
    passable: () => true,
    accepts: (ground) => !!ground && isOpen(state, ground.point),
  });
  return open ?? roomAt(state, player, from) ?? from;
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
  const near = wanted && roomAt(state, player, wanted);
  player.position = near ?? roomAtSpawn(state, player);
  player.gait = standingStill();
  player.arriving = undefined;
  player.footholds = [];
  state.ownership.takeFrom(player.entity);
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
  if (!isOutside && position[1] >= state.players.respawnBelowM) return;
  arrive(state, player, footholds[0]);
  spreadNews(state, "PlayerFell", { player: player.entity });
}
