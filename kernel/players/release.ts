import type { WorldState } from "../state/world-state.ts";
import { dropTool } from "./hand.ts";
import { getOut } from "./seats.ts";

/** Has every player get out of, put down and let go of things that are about to go or jump. */
export function releaseEntities(state: WorldState, entities: ReadonlySet<number>): void {
  for (const player of state.players.all) {
    const { seat, tool, grip } = player;
    if (seat && entities.has(seat.entity)) getOut(state, player);
    if (tool && entities.has(tool.entity)) dropTool(state, player);
    if (grip && entities.has(grip.entity)) player.grip = undefined;
  }
}
