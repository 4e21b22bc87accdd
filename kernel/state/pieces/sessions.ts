// Sessions, and what they have earned. They name their mods only by id, so every row has a place:
// a session whose mods have changed is ended once the world is open.
import {
  between,
  type Fields,
  flag,
  lanes,
  listOf,
  must,
  oneOf,
  optional,
  record,
  refined,
  text,
  tuple,
  whole,
} from "../../formats/shapes.ts";
import { MAX_WIRES_PER_ENTITY } from "../../io/dispatcher.ts";
import type { IoValue } from "../../io/values.ts";
import { MAX_PLAYERS } from "../../players/inputs.ts";
import type { ComponentImage, EntityImage } from "../../sessions/entity-image.ts";
import { planOf } from "../../sessions/plan.ts";
import type { Drawing, Result } from "../../sessions/rewards.ts";
import {
  authorOf,
  type Departure,
  type Ending,
  type Lease,
  type Member,
  NOT_YET,
  OUTCOMES,
  type Session,
  type Ticket,
} from "../../sessions/session.ts";
import type { Piece } from "../piece.ts";
import { anyObject, entity, ioValue, name, tick } from "../value-shapes.ts";
import type { WorldState } from "../world-state.ts";
import { bodies } from "./bodies.ts";
import { encoding } from "./component-rows.ts";
import { damageRows } from "./damage.ts";
import { logic, wire } from "./instances.ts";

/** A world has one, once it has had a session. */
interface SessionsRow {
  count: number;
  running: Session[];
  waiting: Ticket[];
  away: Departure[];
  pauses: [author: string, untilTick: number][];
  results: Result[];
  drawings: Drawing[];
  isInstance: boolean;
  ending?: Ending;
}

const MAX_LISTED = 256;
const number = whole(1, 0xffff_ffff);
const outcome = oneOf(...OUTCOMES);
const money = between(0, Number.MAX_VALUE);
const party = listOf(
  record<Member>({ slot: whole(0, MAX_PLAYERS - 1), identity: name }),
  MAX_PLAYERS,
);
const objectives = listOf(whole(0, MAX_LISTED), MAX_LISTED);

const ticketFields: Fields<Ticket> = {
  number,
  mission: name,
  digest: name,
  runner: name,
  params: refined(
    anyObject<Record<string, string>>(),
    (params) => Object.values(params).every((value) => typeof value === "string"),
    "text by name",
  ),
  party,
};

const sessionTicket = record<Ticket>(ticketFields);
const sessionDeparture = record<Departure>({ ...ticketFields, hasBegun: flag });

const sessionEnding = record<Ending>({
  number,
  outcome,
  ticks: whole(),
  party,
  done: optional(objectives),
});

const field = record<ComponentImage["fields"][number]>({
  name,
  encoding,
  bytes: lanes<Uint8Array>(Uint8Array),
});

const image = record<EntityImage>({
  class: name,
  tick,
  components: listOf(
    record<ComponentImage>({ name, addedBy: optional(name), fields: listOf(field, MAX_LISTED) }),
  ),
  brokenWelds: whole(),
  wires: listOf(wire, MAX_WIRES_PER_ENTITY),
  logic: optional(logic),
  body: optional(bodies.shape),
});

const lease = record<Lease>({
  key: name,
  mode: oneOf("exclusive", "shared-read"),
  before: optional(image),
  damage: optional(damageRows.shape),
});

const session = record<Session>({
  ticket: sessionTicket,
  entity,
  openedTick: whole(),
  leases: listOf(lease, MAX_LISTED),
  doneAt: listOf(whole(NOT_YET), MAX_LISTED),
  failedAt: whole(NOT_YET),
  done: objectives,
  fields: listOf(tuple<[string, IoValue]>(text(), ioValue), MAX_LISTED),
  isLeaving: flag,
});

export function sessionRows({ sessions }: WorldState): SessionsRow[] {
  const { count, running, waiting, away, pauses, ledger, isInstance, ending } = sessions;
  if (count === 0) return [];
  const { results, drawings } = ledger;
  const lists = { running: [...running], waiting, away, pauses: [...pauses], results, drawings };
  return [{ count, ...lists, isInstance, ...(ending && { ending }) }];
}

export const sessions: Piece<SessionsRow> = {
  name: "sessions",
  shape: record<SessionsRow>({
    count: number,
    running: listOf(session, MAX_PLAYERS),
    waiting: listOf(sessionTicket, MAX_PLAYERS),
    away: listOf(sessionDeparture, MAX_PLAYERS),
    pauses: listOf(tuple<[string, number]>(name, tick)),
    results: listOf(
      record<Result>({
        runner: name,
        identity: name,
        mission: name,
        outcome,
        ticks: whole(),
        money,
      }),
    ),
    drawings: listOf(record<Drawing>({ author: name, identity: name, money, tick })),
    isInstance: flag,
    ending: optional(sessionEnding),
  }),
  save: sessionRows,
  restore(row, { state, findings }) {
    const { count, running, waiting, away, isInstance, ending, results, drawings } = row;
    must(state.sessions.count === 0, "the only row of its section");
    const numbers = [...running.map(({ ticket }) => ticket), ...waiting, ...away].map(
      (ticket) => ticket.number,
    );
    must(
      new Set(numbers).size === numbers.length && numbers.every((one) => one <= count),
      "a list of sessions that the world has opened, each given once",
    );
    Object.assign(state.sessions, { count, waiting, away, isInstance, ending });
    Object.assign(state.sessions.ledger, { results, drawings });
    for (const [author, untilTick] of row.pauses) state.sessions.pauses.set(author, untilTick);
    for (const one of running) {
      const { ticket, openedTick } = one;
      must(openedTick <= state.tick, "a list of sessions that have begun");
      state.sessions.add(one);
      if (planOf(state, ticket)) continue;
      const text = `A run of ${ticket.mission} has ended, because the mod is not as it was.`;
      findings.note(authorOf(ticket), "session-ended", text);
    }
  },
};
