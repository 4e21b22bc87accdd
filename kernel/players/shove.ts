// What a player on foot does to the loose things that they walk into.
import { isWelded } from "../physics/joints/link.ts";
import type { Hit, Skip } from "../physics/queries.ts";
import { TICKS_PER_SECOND } from "../schedule/system.ts";
import { add, dot, lengthOf, scale, subtract, type Vec3 } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { velocityOf } from "./platforms.ts";
import { type Player, RADIUS_M } from "./player.ts";
import { along, asWall } from "./sweep.ts";

const PLAYER_KG = 80;
/** Anything lighter is barged aside. Anything heavier, or welded to something, is leant on. */
const BARGE_KG = 60;
const LEAN_NS = 700 / TICKS_PER_SECOND;
/** A push far from a thing's middle mostly turns it, so a whole collision's worth would fling it. */
const BARGE_SHARE = 0.7;
/** They lose this much of their speed, so that what is jammed is not barged at full tilt. */
const STUMBLE_SHARE = 0.4;
/** Highest first, since it is a push above its middle that tips a tall thing over. */
const HAND_HEIGHTS_M = [0.9, 0.6];
const ARM_M = RADIUS_M + 0.25;
const KICK_KG = 10;
const TOE_HEIGHT_M = 0.08;

function reach(state: WorldState, player: Player, heightM: number, way: Vec3, skip: Skip) {
  return state.physics.queries.ray(add(player.position, [0, heightM, 0]), way, ARM_M, skip);
}

/** Gives the speed that the player loses by it, or undefined if it stops them. */
function push(state: WorldState, player: Player, at: Hit, way: Vec3): number | undefined {
  const part = state.physics.part(at.entity, at.part);
  // Leaning on what carries them would drive it along.
  if (!part?.isDynamic || at.entity === player.gait.platform?.entity) return undefined;
  const closingMs = dot(subtract(velocityOf(player), part.velocityAt(at.point)), way);
  if (closingMs <= 0) return 0;
  const reducedKg = (PLAYER_KG * part.massKg) / (PLAYER_KG + part.massKg);
  const isLight = part.massKg < BARGE_KG && !isWelded(part);
  const impulseNs = isLight ? BARGE_SHARE * reducedKg * closingMs : LEAN_NS;
  state.physics.push(part, scale(way, impulseNs), at.point, player.entity);
  return isLight ? STUMBLE_SHARE * closingMs : undefined;
}

/** The player's capsule has met something on a level move. */
export function bump(state: WorldState, player: Player, hit: Hit): void {
  const { gait } = player;
  const normal = asWall(hit.normal);
  const way = scale(normal, -1);
  let lostMs: number | undefined;
  if (lengthOf(way) > 0 && state.physics.part(hit.entity, hit.part)?.isDynamic) {
    const others: Skip = (entity) => entity !== hit.entity;
    const hands = HAND_HEIGHTS_M.map((heightM) => reach(state, player, heightM, way, others));
    lostMs = push(state, player, hands.find((hand) => hand?.entity === hit.entity) ?? hit, way);
  }
  gait.velocity =
    lostMs === undefined ? along(gait.velocity, normal) : add(gait.velocity, scale(normal, lostMs));
}

/** Small things lie below the capsule, which would pass over them. */
export function kick(state: WorldState, player: Player, skip: Skip): void {
  const way = asWall(player.gait.velocity);
  const hit = lengthOf(way) > 0 ? reach(state, player, TOE_HEIGHT_M, way, skip) : undefined;
  const part = hit && state.physics.part(hit.entity, hit.part);
  if (hit && part && part.massKg < KICK_KG) push(state, player, hit, way);
}
