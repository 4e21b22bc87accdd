// Every way that a gamemode starts or stops comes through here, between two ticks' systems.
import type { Mod } from "../mod/mod.ts";
import { endUnbegun, interruptSessions } from "../sessions/ending.ts";
import { involves } from "../sessions/session.ts";
import type { WorldState } from "../state/world-state.ts";
import type { Game } from "./game.ts";
import { removeLeftovers, removeTraces, resetComponents } from "./leftovers.ts";
import { reviewMembers, tellGamemode } from "./members.ts";

/** Another mod acts on a document of these kinds without being told of it. */
export const KINDS_THAT_ACT = ["mission", "rule"];

export function gamemodesOf({ mods }: WorldState): Mod[] {
  return mods.items.filter(({ isGamemode }) => isGamemode);
}

export function newGame({ sessions }: WorldState, mod: string): Game {
  const sessionsBefore = sessions.count;
  return { mod, sessionsBefore, teams: [], spawnPoints: [], members: [], isEnding: false };
}

/** For a state that has yet to be given its entities. */
export function resumeGame(state: WorldState, game: Game): void {
  state.game = game;
  const mod = state.mods.find(game.mod);
  if (mod) mod.isStopped = false;
  state.layers.switchOverlays(game.mod, true);
}

/** A mod may keep the catalogue's lists in its memory, which it must always be able to lose. */
function refreshReaders({ documents, mods }: WorldState, { id }: Mod): void {
  if (!KINDS_THAT_ACT.some((kind) => documents.handlesOfKind(kind).has(id))) return;
  for (const { capabilities, program } of mods.items) {
    if (capabilities.has("catalogue.read")) program?.discard();
  }
}

export function stopGame(state: WorldState): void {
  if (!state.game) return;
  const mod = state.mods.named(state.game.mod);
  interruptSessions(state, (ticket) => involves(ticket, mod.id));
  for (const ticket of state.sessions.waiting) {
    if (involves(ticket, mod.id)) endUnbegun(state, ticket, "interrupted");
  }
  state.game = undefined;
  mod.isStopped = true;
  mod.hasStarted = false;
  removeLeftovers(state, mod);
  resetComponents(state, mod);
  refreshReaders(state, mod);
  // So that a weld which it broke is forgotten, even if it starts again in this tick.
  state.physics.beginTick();
}

/** Undefined if it can be started. */
export function whyNotStart(state: WorldState, id: string): string | undefined {
  const mod = state.mods.find(id);
  if (!mod?.isGamemode) return `This world has no gamemode "${id}".`;
  return mod.standing.suspended ? `"${id}" is suspended, so it cannot start.` : undefined;
}

/** Stops whichever is being played, even if that is the same. Its start-up code is yet to run. */
export function startGame(state: WorldState, mod: Mod): void {
  stopGame(state);
  state.game = newGame(state, mod.id);
  mod.isStopped = false;
  mod.joinedTick = state.tick;
  state.placer.switchOverlays(mod.id, true);
  refreshReaders(state, mod);
  // In a world's first tick, every mod's is on its way.
  if (!state.raised.some(({ type }) => type.name === "Started")) tellGamemode(state, "Started");
}

/** As each tick starts, after its inputs. */
export function reviewGame(state: WorldState): void {
  const { game } = state;
  if (!game) return;
  if (game.isEnding || state.mods.named(game.mod).standing.suspended) stopGame(state);
  else reviewMembers(state, game);
}

/**
 * For a world opened under other mods. What a gamemode made may have been set aside with a mod that
 * it needed, and have woken since.
 */
export function reviewOpenedGame(state: WorldState): void {
  const played = state.game && state.mods.find(state.game.mod);
  if (state.game && !played) removeTraces(state, state.game.mod);
  if (!played?.isGamemode) state.game = undefined;
  for (const mod of gamemodesOf(state)) if (mod.isStopped) removeLeftovers(state, mod);
}
