// Every way that a session ends comes through here.
import { clearLayer, holdersIn } from "../overlays/held-layer.ts";
import { withoutLayers } from "../state/opening/dormant-layers.ts";
import type { WorldState } from "../state/world-state.ts";
import { writeConsequences } from "./consequences.ts";
import { giveBack } from "./leases.ts";
import { type Plan, planOf } from "./plan.ts";
import {
  authorOf,
  type Ending,
  holderFor,
  isMember,
  isSessionHolder,
  type Member,
  type Outcome,
  type Session,
  type Ticket,
} from "./session.ts";

/** Leaves nothing of it in the world, and tells no one. */
export function removeSession(state: WorldState, session: Session): void {
  state.sessions.remove(session);
  clearLayer(state, holderFor(session.ticket));
  for (const lease of session.leases) giveBack(state, lease);
  state.stage.release(session.ticket.number);
}

function moneyAsked({ document }: Plan, done: readonly number[] = []): number {
  const bonuses = document.objectives.map(({ reward = 0 }, index) =>
    done.includes(index) ? reward : 0,
  );
  return bonuses.reduce((sum, bonus) => sum + bonus, document.rewards?.money ?? 0);
}

/** Does what follows from an ending. An instance only keeps it, for the shared world to act on. */
export function conclude(state: WorldState, ticket: Ticket, ending: Ending): void {
  const { sessions, tick } = state;
  if (sessions.isInstance) {
    sessions.ending = ending;
    return;
  }
  const { mission, runner } = ticket;
  const plan = planOf(state, ticket);
  const outcome = plan ? ending.outcome : "interrupted";
  const won = outcome === "succeeded" ? plan : undefined;
  if (won) writeConsequences(state, ticket, won);
  const asked = won ? moneyAsked(won, ending.done) : 0;
  // An account that plays in two slots is one player.
  const members = ticket.party.filter((member) => isMember(ending, member));
  for (const identity of new Set(members.map((member) => member.identity))) {
    const money = sessions.ledger.draw(authorOf(ticket), identity, asked, tick);
    if (money < asked) {
      sessions.notify(ticket, `paid less than it offers: see the world's "rewards"`);
    }
    sessions.ledger.post({ runner, identity, mission, outcome, ticks: ending.ticks, money });
  }
}

export function endSession(state: WorldState, session: Session, outcome: Outcome): void {
  const { ticket, openedTick, done } = session;
  if (state.sessions.numbered(ticket.number) !== session) return;
  removeSession(state, session);
  const { number, party } = ticket;
  conclude(state, ticket, { number, outcome, ticks: state.tick - openedTick, party, done });
}

export function endUnbegun(state: WorldState, ticket: Ticket, outcome: Outcome): void {
  const { sessions } = state;
  sessions.waiting = sessions.waiting.filter((other) => other !== ticket);
  conclude(state, ticket, { number: ticket.number, outcome, ticks: 0, party: ticket.party });
}

/** For a suspension or a quarantine. A private instance has mods of its own, and judges for itself. */
export function interruptSessions(state: WorldState, isHit: (ticket: Ticket) => boolean): void {
  for (const session of state.sessions.running) {
    if (isHit(session.ticket)) endSession(state, session, "interrupted");
  }
}

/** Why the session cannot go on, if it cannot. Otherwise those who have left leave its party. */
function review(state: WorldState, ticket: Ticket): Outcome | undefined {
  const { mods, players } = state;
  const plan = planOf(state, ticket);
  const isRunning = (id: string): boolean => mods.find(id)?.isRunning === true;
  const mayHost = mods.find(ticket.runner)?.capabilities.has("session.host");
  if (!plan || !mayHost || !isRunning(ticket.runner) || !isRunning(authorOf(ticket))) {
    return "interrupted";
  }
  const isHere = ({ slot, identity }: Member): boolean =>
    players.inSlot(slot)?.identity === identity;
  if (ticket.party.every(isHere)) return undefined;
  const party = ticket.party.filter(isHere);
  if (party.length < plan.document.players[0]) return "abandoned";
  ticket.party = party;
  return undefined;
}

/** Ends the sessions that have lost their players, their mods or their entity. */
export function reviewSessions(state: WorldState): void {
  const { sessions, entities } = state;
  if (sessions.running.length === 0 && sessions.waiting.length === 0) return;
  for (const session of sessions.running) {
    const isGone = !entities.groupOf(session.entity);
    const outcome = review(state, session.ticket) ?? (isGone ? "failed" : undefined);
    if (outcome) endSession(state, session, outcome);
  }
  for (const ticket of sessions.waiting) {
    const outcome = review(state, ticket);
    if (outcome) endUnbegun(state, ticket, outcome);
  }
}

/**
 * For a world opened under other mods. What an ended session made may have been set aside with its
 * author, and have woken since.
 */
export function reviewOpenedWorld(state: WorldState): void {
  reviewSessions(state);
  const live = new Set(state.sessions.running.map(({ ticket }) => holderFor(ticket)));
  const isOver = (holder = ""): boolean => isSessionHolder(holder) && !live.has(holder);
  for (const holder of holdersIn(state)) if (isOver(holder)) clearLayer(state, holder);
  state.dormant = withoutLayers(state.dormant, isOver);
}
