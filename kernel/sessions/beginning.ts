import { MAX_WIRES_PER_ENTITY } from "../io/dispatcher.ts";
import { scopeOf, wireOf } from "../io/instances.ts";
import { fillLayer } from "../overlays/held-layer.ts";
import type { WorldState } from "../state/world-state.ts";
import { takeLease } from "./leases.ts";
import type { Plan } from "./plan.ts";
import { authorOf, holderFor, NOT_YET, type Session, type Ticket } from "./session.ts";

function tapLeased({ instances, sessions }: WorldState, ticket: Ticket, { taps }: Plan): void {
  const scope = scopeOf(authorOf(ticket), holderFor(ticket));
  for (const [iid, conns] of taps) {
    const instance = instances.withId(iid);
    if (!instance) continue;
    const added = conns.map((conn) => ({ ...wireOf(conn), added: true, scope }));
    const wires = [...instance.wires, ...added];
    if (wires.length <= MAX_WIRES_PER_ENTITY) instances.setWires(instance, wires);
    else sessions.notify(ticket, `could not wire ${iid}, which has too many connections`);
  }
}

/** Fires an output of the session's own entity. Its activator is the first of the party. */
export function announce(state: WorldState, { entity, ticket }: Session, output: string): void {
  const activator = state.players.inSlot(ticket.party[0]?.slot)?.entity ?? entity;
  state.switchboard.fire(entity, output, null, { activator, caller: entity });
}

/** Takes the leases and places the layer of a session that has been admitted. */
export function beginSession(state: WorldState, ticket: Ticket, plan: Plan): void {
  const { entities, instances, mods, sessions, vocabulary, tick } = state;
  const author = authorOf(ticket);
  const holder = holderFor(ticket);
  const leases = [...plan.leases].map(([key, mode]) => takeLease(state, key, mode));
  const { instanceId } = plan.binding;
  const entity = entities.create(mods.named(author), vocabulary.sessionClass, instanceId);
  instances.add({ entity, scope: scopeOf(author, holder), wires: structuredClone(plan.wires) });
  const session: Session = {
    ticket,
    entity,
    openedTick: tick,
    leases,
    doneAt: plan.document.objectives.map(() => NOT_YET),
    failedAt: NOT_YET,
    done: [],
    fields: [],
    isLeaving: false,
  };
  sessions.add(session);
  fillLayer(state, { holder, author, source: ticket.mission }, plan.layer);
  tapLeased(state, ticket, plan);
  announce(state, session, "OnStart");
}
