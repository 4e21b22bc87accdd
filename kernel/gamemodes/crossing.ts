// A gamemode is played in the shared world. Only an instance of one of its own missions runs it too.
import { involves, type Ticket } from "../sessions/session.ts";
import type { WorldState } from "../state/world-state.ts";
import { memberOf } from "./game.ts";
import { detachComponents, removeLeftovers, resetComponents } from "./leftovers.ts";
import { gamemodesOf, newGame, resumeGame, stopGame } from "./lifetime.ts";

/** For an instance whose state is still empty. */
export function bringGame(instance: WorldState, { game }: WorldState, ticket: Ticket): void {
  if (game && involves(ticket, game.mod)) resumeGame(instance, newGame(instance, game.mod));
}

/** For an instance that is a copy of the shared world. */
export function adoptGame(copy: WorldState, ticket: Ticket): void {
  if (copy.game && !involves(ticket, copy.game.mod)) stopGame(copy);
}

/** Whether a session that is away belongs to a gamemode which has stopped since it was opened. */
export function hasOutlivedGame(state: WorldState, number: number): boolean {
  const { game, sessions } = state;
  const ticket = sessions.away.find((one) => one.number === number);
  const isCurrent = (id: string): boolean => game?.mod === id && number > game.sessionsBefore;
  return !!ticket && gamemodesOf(state).some(({ id }) => involves(ticket, id) && !isCurrent(id));
}

/** Those who come home may carry the components of a game that has stopped while they were away. */
export function shedStoppedGames(state: WorldState, travellers: readonly number[]): void {
  const isSameGame = travellers.some((entity) => memberOf(state, entity));
  for (const mod of gamemodesOf(state)) {
    if (!mod.isStopped && isSameGame) continue;
    if (mod.isStopped) removeLeftovers(state, mod);
    else detachComponents(state, mod, travellers);
    resetComponents(state, mod, travellers);
  }
}
