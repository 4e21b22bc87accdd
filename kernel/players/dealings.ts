// Whom a mod may name as the instigator of what it does.
import type { Mod } from "../mod/mod.ts";
import { TICKS_PER_SECOND } from "../schedule/system.ts";
import type { WorldState } from "../state/world-state.ts";
import { providersOf } from "../vocabulary/providers.ts";
import { NEVER, type Player } from "./player.ts";

/** Long enough for a fuse to burn or a thrown thing to land. */
const MEMORY_TICKS = 10 * TICKS_PER_SECOND;

/** With the entity's owner, and with the providers of its class's components. */
export function noteDealing(state: WorldState, player: Player, entity: number): void {
  const group = state.entities.groupOf(entity);
  if (!group) return;
  player.dealings.set(group.owner.id, state.tick);
  for (const { id } of providersOf(group.classType).keys()) player.dealings.set(id, state.tick);
}

export function hasDealtWith(player: Player, mod: Mod, tick: number): boolean {
  return tick - (player.dealings.get(mod.id) ?? NEVER) <= MEMORY_TICKS;
}
