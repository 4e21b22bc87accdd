// A party leaves the shared world for a private instance. All of it happens between two ticks.
import { adoptGame, bringGame } from "../gamemodes/crossing.ts";
import type { Kernel } from "../kernel.ts";
import { standingOf } from "../overlays/standing.ts";
import { applyPlayerInput } from "../players/apply-input.ts";
import type { Player } from "../players/player.ts";
import {
  adoptSession,
  belongsToSession,
  departSession,
  importSession,
} from "../sessions/crossing.ts";
import { isMember, type Ticket } from "../sessions/session.ts";
import type { WorldState } from "../state/world-state.ts";
import { furnish } from "./furnish.ts";
import { park, regroup } from "./landing.ts";
import { letGo, luggageOf } from "./party.ts";
import { pack, type Traveller, takeOut, unpack } from "./traveller.ts";

function partyOf({ players }: WorldState, ticket: Ticket): Player[] {
  return players.all.filter((player) => isMember(ticket, player));
}

function travellersOf(shared: WorldState, ticket: Ticket): number[] {
  const party = partyOf(shared, ticket);
  const isSpokenFor = (entity: number): boolean =>
    shared.entities.groupOf(entity)?.owner.isGamemode ||
    belongsToSession(shared, ticket.number, entity) ||
    shared.sessions.concernedWith(entity).some((other) => other.ticket.number !== ticket.number);
  const luggage = luggageOf(shared, party, isSpokenFor);
  return [...luggage, ...party.map(({ entity }) => entity)];
}

/** Takes the session and the travellers out of the shared world, which remembers how they were. */
function depart(shared: WorldState, ticket: Ticket, ids: readonly number[]): Traveller[] {
  const firstOwnEntity = shared.entities.nextId;
  for (const player of partyOf(shared, ticket)) letGo(shared, player, (id) => ids.includes(id));
  departSession(shared, ticket.number);
  const travellers = pack(shared, ids);
  takeOut(shared, ids);
  shared.trips.add({ session: ticket.number, firstOwnEntity, travellers });
  return travellers;
}

/** One that was placed after the world began has no entry in an instance's layers. */
function fitted({ layers }: WorldState, traveller: Traveller): Traveller {
  const { placements, ...rest } = traveller.rows;
  const isShipped = placements?.every(({ iid }) => standingOf(layers, iid));
  return isShipped ? traveller : { ...traveller, rows: rest };
}

/** For a mission that has yet to begin. The instance's state is empty. */
export function setOut(shared: WorldState, instance: Kernel, ticket: Ticket): void {
  const { state } = instance;
  const ids = travellersOf(shared, ticket);
  bringGame(state, shared, ticket);
  furnish(state, shared, ids);
  const travellers = depart(shared, ticket, ids).map((one) => fitted(state, one));
  unpack(state, travellers);
  regroup(state, travellers);
  importSession(state, ticket);
  instance.start();
  park(state, travellers);
}

/**
 * For a mission that is running. The instance is an exact copy of the shared world, so whatever the
 * mission has done or is waiting for is there, whichever mod keeps it.
 */
export function evacuate(shared: WorldState, copy: WorldState, ticket: Ticket): void {
  const party = partyOf(copy, ticket);
  const others = copy.players.all.filter((player) => !party.includes(player));
  for (const trip of copy.trips.all) copy.trips.remove(trip);
  for (const { standing } of copy.mods.items) standing.faults = [];
  copy.dormant = [];
  adoptSession(copy, ticket.number);
  adoptGame(copy, ticket);
  for (const { slot } of others) applyPlayerInput(copy, { kind: "leave", slot });
  depart(shared, ticket, travellersOf(shared, ticket));
}
