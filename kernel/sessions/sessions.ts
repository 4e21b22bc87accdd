import { DEFAULT_REWARDS, type Rewards } from "../formats/rules.ts";
import { holderOf, type Instance } from "../io/instances.ts";
import { byNameThenEntity, type Named } from "../io/name-index.ts";
import type { Mod } from "../mod/mod.ts";
import type { WorldState } from "../state/world-state.ts";
import { leasedNames } from "./leased-names.ts";
import { planOf } from "./plan.ts";
import { Ledger } from "./rewards.ts";
import {
  authorOf,
  type Departure,
  type Ending,
  holderFor,
  isMember,
  type LeaseMode,
  type Member,
  NOT_YET,
  type Session,
  type Ticket,
} from "./session.ts";

export interface SessionsDefinition {
  /** How many sessions may be in private instances at once. */
  maxInstances?: number;
  rewards?: Partial<Rewards>;
}

/** Does work in the middle of one mod's call, whose time is another's. */
export type TimeBiller = <Result>(payer: Mod, work: () => Result) => Result;

/** The kernel fires these for a player's own act. A passer-by's do not count for a session. */
const PLAYER_ACTS = new Set(["OnPlayerEnter", "OnPlayerExit", "OnUse"]);
const NO_LEASEHOLDERS: ReadonlyMap<Session, LeaseMode> = new Map();
const NO_SESSIONS: readonly Session[] = [];

/** A world's sessions, and what its entity I/O needs to know of them. */
export class Sessions {
  /** By number. The list is replaced rather than changed, so one may end while it is walked. */
  running: readonly Session[] = [];
  /** Those that were opened as private, and have yet to be given an instance. */
  waiting: Ticket[] = [];
  away: Departure[] = [];
  /** How many have ever been opened. */
  count = 0;
  /** By author, the tick before which it may open no more. */
  readonly pauses = new Map<string, number>();
  readonly ledger: Ledger;
  readonly maxInstances: number;
  /** This kernel is one session's private instance. */
  isInstance = false;
  /** In an instance, how its session ended. */
  ending: Ending | undefined;
  /** For tests, which show with it that a mission does not depend on the shared world. */
  isAlwaysPrivate = false;
  onNotice: ((mod: Mod, text: string) => void) | undefined;
  billTime: TimeBiller | undefined;
  readonly #state: WorldState;
  readonly #byHolder = new Map<string, Session>();
  readonly #leaseholders = new Map<string, Map<Session, LeaseMode>>();

  constructor(state: WorldState, { maxInstances = 0, rewards }: SessionsDefinition) {
    this.#state = state;
    this.maxInstances = maxInstances;
    this.ledger = new Ledger({ ...DEFAULT_REWARDS, ...rewards });
  }

  get hasFreeInstance(): boolean {
    const leaving = this.running.filter(({ isLeaving }) => isLeaving);
    const used = leaving.length + this.waiting.length + this.away.length;
    return !this.isInstance && used < this.maxInstances;
  }

  add(session: Session): void {
    this.running = [...this.running, session];
    this.#byHolder.set(holderFor(session.ticket), session);
    for (const { key, mode } of session.leases) {
      this.#leaseholders.set(key, new Map(this.leaseholdersOf(key)).set(session, mode));
    }
  }

  remove(session: Session): void {
    this.running = this.running.filter((other) => other !== session);
    this.#byHolder.delete(holderFor(session.ticket));
    for (const { key } of session.leases) {
      this.#leaseholders.get(key)?.delete(session);
      if (this.leaseholdersOf(key).size === 0) this.#leaseholders.delete(key);
    }
  }

  numbered(number: number): Session | undefined {
    return this.#byHolder.get(holderFor({ number }));
  }

  inScope(scope: string): Session | undefined {
    return this.#byHolder.get(holderOf(scope) ?? "");
  }

  leaseholdersOf(key: string): ReadonlyMap<Session, LeaseMode> {
    return this.#leaseholders.get(key) ?? NO_LEASEHOLDERS;
  }

  /** Whether the session has an exclusive lease on the entity. */
  hasLeased(session: Session | undefined, entity: number): boolean {
    if (!session) return false;
    return this.leaseholdersOf(this.#state.instances.labelOf(entity)).get(session) === "exclusive";
  }

  /** The holder of the layer of the session that leases the entity exclusively. */
  leaseholderOf(entity: number): string | undefined {
    const session = this.concernedWith(entity).find((one) => this.hasLeased(one, entity));
    return session && holderFor(session.ticket);
  }

  /** The session that an entity goes with, or else those that lease it. */
  concernedWith(entity: number): readonly Session[] {
    const { instances } = this.#state;
    const instance = this.running.length > 0 ? instances.of(entity) : undefined;
    if (!instance) return NO_SESSIONS;
    const own = this.inScope(instance.scope);
    return own ? [own] : [...this.leaseholdersOf(instances.labelOf(entity)).keys()];
  }

  /** As `NameIndex.next`. A session's scope has the names of what it leases too. */
  nextNamed(scope: string, pattern: string, after?: Named): Named | undefined {
    const own = this.#state.instances.namesIn(scope).next(pattern, after);
    const session = this.inScope(scope);
    const leased = session && leasedNames(this.#state, session).next(pattern, after);
    return leased && (!own || byNameThenEntity(leased, own) < 0) ? leased : own;
  }

  isBusy(member: Member): boolean {
    return (
      this.running.some(({ ticket }) => isMember(ticket, member)) ||
      this.waiting.some((ticket) => isMember(ticket, member)) ||
      this.away.some((ticket) => isMember(ticket, member))
    );
  }

  /** Whether the output is the act of a player who is not of the session's party. */
  isPassing(session: Session | undefined, output: string, activator: number): boolean {
    const player = session && PLAYER_ACTS.has(output) && this.#state.players.of(activator);
    return !!player && !isMember(session.ticket, player);
  }

  /** Notes an output in each session that waits for it. */
  hear(instance: Instance, output: string, activator: number): void {
    const { instances, tick } = this.#state;
    for (const session of this.concernedWith(instance.entity)) {
      const awaited = planOf(this.#state, session.ticket)?.awaited.get(output);
      if (!awaited || this.isPassing(session, output, activator)) continue;
      const iid = instances.labelOf(instance.entity);
      const age = tick - session.openedTick;
      for (const { target, objective } of awaited) {
        if (target !== instance.name && target !== iid) continue;
        if (objective !== undefined) session.doneAt[objective] = age;
        else if (session.failedAt === NOT_YET) session.failedAt = age;
      }
    }
  }

  /** For work that grows with the mission, so that a heavy one cannot make its runner seem slow. */
  atAuthorsCost<Result>(ticket: Ticket, work: () => Result): Result {
    const author = this.#state.mods.named(authorOf(ticket));
    return this.billTime ? this.billTime(author, work) : work();
  }

  /** In the log of the mission's author. */
  notify(ticket: Ticket, text: string): void {
    const author = this.#state.mods.find(authorOf(ticket));
    if (author) this.onNotice?.(author, `${ticket.mission} ${text}.`);
  }
}
