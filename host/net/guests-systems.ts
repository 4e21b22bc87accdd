import type { System } from "../../kernel/schedule/system.ts";
import type { WorldState } from "../../kernel/state/world-state.ts";

/** Those that a guest may run on the vehicle that it drives. It is sent what they read. */
export function guestsSystems({ systems }: WorldState): System[] {
  return systems.filter((system) => system.isDeterministic || system.cosmetic);
}
