// Players never die. At no health they go down where they are, and soon get up.
import { TICKS_PER_SECOND } from "../schedule/system.ts";
import { isKnockedDown, type Player } from "./player.ts";

export const FULL_HEALTH_J = 1000;
const DOWN_TICKS = 3 * TICKS_PER_SECOND;
/** So that nothing can keep a player down. */
const SAFE_TICKS = 3 * TICKS_PER_SECOND;
const HEALING_DELAY_TICKS = 5 * TICKS_PER_SECOND;
const HEALING_J_PER_TICK = 2;

export function hurt(player: Player, joules: number, tick: number): void {
  if (!(joules > 0) || isKnockedDown(player) || tick < player.safeUntil) return;
  player.healthJ = Math.max(0, player.healthJ - joules);
  player.hurtAt = tick;
  if (player.healthJ === 0) player.getsUpAt = tick + DOWN_TICKS;
}

export function revive(player: Player, tick: number): void {
  player.getsUpAt = undefined;
  player.healthJ = FULL_HEALTH_J;
  player.safeUntil = tick + SAFE_TICKS;
}

export function recover(player: Player, tick: number): void {
  if (player.getsUpAt === undefined) {
    if (tick - player.hurtAt < HEALING_DELAY_TICKS) return;
    player.healthJ = Math.min(FULL_HEALTH_J, player.healthJ + HEALING_J_PER_TICK);
  } else if (tick >= player.getsUpAt) revive(player, tick);
}
