// What a host does with sessions, between ticks, to run them in private instances.
import type { WorldState } from "../state/world-state.ts";
import { admit } from "./admission.ts";
import { beginSession } from "./beginning.ts";
import { conclude, endUnbegun, removeSession } from "./ending.ts";
import { Refusal } from "./refusal.ts";
import type { Departure, Ending, Ticket } from "./session.ts";

function departureOf(ticket: Ticket, hasBegun: boolean): Departure {
  return { ...structuredClone(ticket), hasBegun };
}

/** Those that want an instance, and have not departed yet. */
export function leavingSessions({ sessions }: WorldState): Departure[] {
  const evacuating = sessions.running.filter(({ isLeaving }) => isLeaving);
  return [
    ...sessions.waiting.map((ticket) => departureOf(ticket, false)),
    ...evacuating.map(({ ticket }) => departureOf(ticket, true)),
  ];
}

/** Those that have departed, and have not been settled. */
export function awaySessions({ sessions }: WorldState): readonly Departure[] {
  return sessions.away;
}

/** False if it is not running here, or no instance is free. */
export function askToEvacuate({ sessions }: WorldState, number: number): boolean {
  const session = sessions.numbered(number);
  if (session && sessions.hasFreeInstance) session.isLeaving = true;
  return session?.isLeaving ?? false;
}

/** In the shared world, before its party leaves. Its layer goes, and its leases end. */
export function departSession(state: WorldState, number: number): void {
  const { sessions } = state;
  const departure = leavingSessions(state).find((one) => one.number === number);
  if (!departure) return;
  const session = sessions.numbered(number);
  if (session) removeSession(state, session);
  sessions.waiting = sessions.waiting.filter((ticket) => ticket.number !== number);
  sessions.away.push(departure);
}

function becomeInstance({ sessions }: WorldState, number: number): void {
  sessions.isInstance = true;
  sessions.count = Math.max(sessions.count, number);
  sessions.waiting = [];
  sessions.away = [];
  sessions.ledger.results = [];
}

/** Begins a session in a fresh kernel that its party has joined. If it cannot, it ends at once. */
export function importSession(state: WorldState, departure: Ticket | Departure): void {
  const { hasBegun: _, ...ticket } = structuredClone(departure as Departure);
  becomeInstance(state, ticket.number);
  const plan = admit(state, ticket);
  if (!(plan instanceof Refusal)) {
    beginSession(state, ticket, plan);
    return;
  }
  if (plan.reason) state.sessions.notify(ticket, `could not begin, because ${plan.reason}`);
  endUnbegun(state, ticket, "interrupted");
}

/** Makes an exact copy of the shared world into one session's instance. The others go. */
export function adoptSession(state: WorldState, number: number): void {
  becomeInstance(state, number);
  for (const session of state.sessions.running) {
    if (session.ticket.number === number) session.isLeaving = false;
    else removeSession(state, session);
  }
}

/** Whether the session made the entity, or leases it exclusively. */
export function belongsToSession(state: WorldState, number: number, entity: number): boolean {
  const { sessions, instances } = state;
  const session = sessions.numbered(number);
  if (!session) return false;
  const isMade = sessions.inScope(instances.of(entity)?.scope ?? "") === session;
  return isMade || sessions.hasLeased(session, entity);
}

/** In an instance, once its session has ended. */
export function endingOf({ sessions }: WorldState): Ending | undefined {
  return sessions.ending;
}

/** In the shared world. One that is not away is ignored, so none is paid twice. */
export function settleSession(state: WorldState, ending: Ending): void {
  const { sessions } = state;
  const departure = sessions.away.find(({ number }) => number === ending.number);
  if (!departure) return;
  sessions.away = sessions.away.filter((other) => other !== departure);
  conclude(state, departure, ending);
}
