import type { WorldState } from "../state/world-state.ts";
import { packRecord } from "../vocabulary/records.ts";

export const MAX_BUTTON_ID_BYTES = 32;

export interface ButtonPress {
  kind: "press-button";
  /** The player's entity. */
  player: number;
  mod: string;
  id: string;
}

/**
 * Sends `ButtonPressed` to the one mod whose panel it was. Whether that button is on show is not
 * checked, since what is on show is outside the state: a mod must treat the id as a request.
 */
export function pressButton(state: WorldState, { player, mod, id }: ButtonPress): void {
  const fits = new TextEncoder().encode(id).length <= MAX_BUTTON_ID_BYTES && !id.includes("\0");
  if (!fits || !state.entities.groupOf(player)) return;
  const type = state.vocabulary.events.named("ButtonPressed");
  const event = {
    type,
    sender: state.core,
    instigator: player,
    record: packRecord(type, { presser: player, button: id }),
  };
  for (const system of state.systems) {
    const hears = system.mod.id === mod && system.eventsIn.has(type);
    if (hears && system.mod.isRunning) system.inbox.add(event);
  }
}
