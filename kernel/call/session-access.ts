import { namespaceOf } from "../formats/names.ts";
import { coerce, type IoValue } from "../io/values.ts";
import { invalid } from "../mod/fault.ts";
import { admit, mayShareWorld } from "../sessions/admission.ts";
import { announce, beginSession } from "../sessions/beginning.ts";
import { askToEvacuate } from "../sessions/crossing.ts";
import { endSession } from "../sessions/ending.ts";
import type { ParamValues } from "../sessions/params.ts";
import { digestOf, missionNamed, objectiveOutput, type Plan, planOf } from "../sessions/plan.ts";
import { Refusal, type Verdict } from "../sessions/refusal.ts";
import type { Result } from "../sessions/rewards.ts";
import { authorOf, type Outcome, type Session, type Ticket } from "../sessions/session.ts";
import { Deferred, requireLasting } from "./scope.ts";

export interface SessionRequest {
  mission: string;
  params: ParamValues;
  /** Players' entities. */
  party: readonly number[];
  isPrivate: boolean;
}

/** Entity ids are never reused, so layers have a rate, which is that of a mod's spawns. */
const ENTRIES_PER_TICK = 8;

/**
 * What a runner or a mission's script does with sessions. A session that has ended reads as empty
 * and ignores changes, and nothing that a mission's author does can make these fault.
 */
export class SessionAccess extends Deferred {
  #hasOpened = false;
  /** The call has spoken for an instance, which its own reads cannot show yet. */
  #hasTakenInstance = false;
  readonly #taken = new Set<Result>();
  readonly #fields = new Map<string, IoValue>();

  /** Those that the mod opened. */
  get all(): Session[] {
    return this.scope.state.sessions.running.filter((session) => this.#runs(session));
  }

  /** One that the mod runs, or whose script this call is. */
  find(entity: number): Session | undefined {
    const { state, session: own } = this.scope;
    if (own?.entity === entity) return own;
    const [session] = state.sessions.concernedWith(entity);
    return session?.entity === entity && this.#runs(session) ? session : undefined;
  }

  open(request: SessionRequest): Verdict {
    const { state, system, isTrial } = this.scope;
    const { sessions } = state;
    requireLasting(system, "open a session");
    const ticket = this.#ticketFor(request);
    if (!ticket) return "unavailable";
    const pausedUntil = sessions.pauses.get(authorOf(ticket)) ?? 0;
    if (this.#hasOpened || state.tick < pausedUntil) return "later";
    const plan = sessions.atAuthorsCost(ticket, () => admit(state, ticket));
    if (plan instanceof Refusal) {
      if (plan.reason && !isTrial)
        sessions.notify(ticket, `could not begin, because ${plan.reason}`);
      return plan.verdict;
    }
    if (!request.isPrivate && (sessions.isInstance || !mayShareWorld(state, ticket, plan))) {
      return "needs-instance";
    }
    if (request.isPrivate && !this.#takeInstance()) return "no-instance-free";
    this.#hasOpened = true;
    this.#deferFor(ticket, () => this.#begin(ticket, plan, request.isPrivate));
    return "opened";
  }

  end(entity: number, outcome: Outcome): void {
    this.#change(entity, "end a session", (session) =>
      endSession(this.scope.state, session, outcome),
    );
  }

  announce(entity: number, objective: number, output: "OnBegin" | "OnDone"): void {
    const { state } = this.scope;
    this.#change(entity, "announce an objective", (session) => {
      const id = planOf(state, session.ticket)?.document.objectives[objective]?.id;
      if (id === undefined || session.done.includes(objective)) return;
      if (output === "OnDone") session.done.push(objective);
      announce(state, session, objectiveOutput(id, output));
    });
  }

  evacuate(entity: number): boolean {
    const { state } = this.scope;
    const session = this.find(entity);
    if (!session || !(session.isLeaving || this.#takeInstance())) return false;
    this.#change(entity, "evacuate a session", ({ ticket }) => askToEvacuate(state, ticket.number));
    return true;
  }

  /** The player's oldest that this call has not taken already. */
  takeResult(entity: number): Result | undefined {
    const { state, system, mod } = this.scope;
    requireLasting(system, "take a session's result");
    const player = state.players.of(entity);
    const results = player ? state.sessions.ledger.resultsFor(mod.id, player.identity) : [];
    const result = results.find((one) => !this.#taken.has(one));
    if (!result) return undefined;
    this.#taken.add(result);
    this.defer(() => state.sessions.ledger.remove(result));
    return result;
  }

  /** One of the mission's `state.fields`. Null until it has been set. */
  field(entity: number, name: string): IoValue {
    const session = this.find(entity);
    const pending = session === this.scope.session ? this.#fields.get(name) : undefined;
    return pending ?? session?.fields.find(([one]) => one === name)?.[1] ?? null;
  }

  setField(name: string, text: string): void {
    const { state, system, session } = this.scope;
    requireLasting(system, "change a session's state");
    if (!session) throw invalid("only a mission's script may change its session's state.");
    const fields = planOf(state, session.ticket)?.document.state?.fields ?? {};
    if (!Object.hasOwn(fields, name)) {
      throw invalid(`${session.ticket.mission} has no "${name}". Add it to its "state.fields".`);
    }
    const value = coerce(text, fields[name]);
    if (value === undefined) {
      throw invalid(`"${name}" has the type ${fields[name]}, and "${text}" is not one.`);
    }
    this.#fields.set(name, value);
    this.defer(() => {
      const known = session.fields.find(([one]) => one === name);
      if (known) known[1] = value;
      else session.fields.push([name, value]);
    });
  }

  override reset(): void {
    super.reset();
    this.#hasOpened = false;
    this.#hasTakenInstance = false;
    this.#taken.clear();
    this.#fields.clear();
  }

  #runs({ ticket }: Session): boolean {
    return ticket.runner === this.scope.mod.id && this.scope.consult(authorOf(ticket));
  }

  #ticketFor({ mission, params, party }: SessionRequest): Ticket | undefined {
    const { state, mod } = this.scope;
    const document = missionNamed(state, mission);
    if (!document || !this.scope.consult(namespaceOf(mission))) return undefined;
    const players = [...new Set(party)].flatMap((entity) => state.players.of(entity) ?? []);
    return {
      number: state.sessions.count + 1,
      mission,
      digest: digestOf(state, document),
      runner: mod.id,
      params,
      party: players.map(({ slot, identity }) => ({ slot, identity })),
    };
  }

  #begin(ticket: Ticket, plan: Plan, isPrivate: boolean): void {
    const { state } = this.scope;
    const { sessions } = state;
    const entries = plan.layer.length + plan.consequences.length;
    sessions.count = ticket.number;
    sessions.pauses.set(authorOf(ticket), state.tick + Math.floor(entries / ENTRIES_PER_TICK));
    if (isPrivate) sessions.waiting.push(ticket);
    else beginSession(state, ticket, plan);
  }

  #takeInstance(): boolean {
    if (this.#hasTakenInstance || !this.scope.state.sessions.hasFreeInstance) return false;
    this.scope.enlist(this);
    this.#hasTakenInstance = true;
    return true;
  }

  /** Only its runner may. */
  #change(entity: number, action: string, change: (session: Session) => unknown): void {
    const { state, system } = this.scope;
    requireLasting(system, action);
    const session = this.find(entity);
    if (!session || !this.#runs(session)) return;
    const { ticket } = session;
    this.#deferFor(ticket, () => state.sessions.numbered(ticket.number) && change(session));
  }

  #deferFor(ticket: Ticket, effect: () => unknown): void {
    const { sessions, physics } = this.scope.state;
    const withItsBodies = (): void => {
      effect();
      physics.assemblies.admitNew();
    };
    this.defer(() => sessions.atAuthorsCost(ticket, withItsBodies));
  }
}
