import { SystemCall } from "../call/system-call.ts";
import { ModFault } from "../mod/fault.ts";
import { type FaultReport, reportFault } from "../mod/fault-report.ts";
import type { Mod } from "../mod/mod.ts";
import {
  endsQuarantineAt,
  quarantine,
  quarantinedAt,
  recordFault,
  strike,
} from "../mod/standing.ts";
import { endSession, interruptSessions } from "../sessions/ending.ts";
import { planOf } from "../sessions/plan.ts";
import { authorOf, involves, type Session } from "../sessions/session.ts";
import type { WorldState } from "../state/world-state.ts";
import type { EventType } from "../vocabulary/types.ts";
import { findCulprit, suspectsOf } from "./blame.ts";
import type { System } from "./system.ts";
import { fuelToWarm } from "./warm-up.ts";

export interface SupervisorListener {
  /** Once for each distinct fault. */
  onFault?(mod: Mod, report: FaultReport): void;
  onSuspend?(mod: Mod): void;
}

/** Calls mods' code, and keeps the consequences of a fault to the mod that caused it. */
export class Supervisor {
  readonly call: SystemCall;
  readonly #state: WorldState;
  readonly #started: EventType;
  readonly #listener: SupervisorListener;
  /** At most one for each mod. */
  readonly #warmUps: System[];
  /** The one whose script is being run. */
  #session: Session | undefined;

  constructor(state: WorldState, listener: SupervisorListener) {
    this.call = new SystemCall(state);
    this.#state = state;
    this.#started = state.vocabulary.events.named("Started");
    this.#listener = listener;
    this.#warmUps = state.systems.filter(({ isWarmUp }) => isWarmUp);
  }

  beginTick(): void {
    this.call.fields.beginTick();
    for (let index = 0; index < this.#warmUps.length; index++) {
      const { standing, program } = this.#warmUps[index].mod;
      // It was warmed without the data that it is about to be shown again.
      if (endsQuarantineAt(standing, this.#state.tick)) program?.discard();
    }
  }

  /** Start-up code sees nothing that changes, so trying it again would be pointless. */
  start(mod: Mod): void {
    try {
      mod.program?.start();
      this.#leaveToWarm(mod);
    } catch (error) {
      if (!(error instanceof ModFault)) throw error;
      mod.program?.discard();
      this.report(mod, reportFault(mod, error, { tick: this.#state.tick }));
      this.suspend(mod);
    }
  }

  run(system: System): void {
    const { mod } = system;
    const hiddenMods = quarantinedAt(mod.standing, this.#state.tick);
    system.called = true;
    const fault = this.#attempt(system, hiddenMods, mod.fuelLeft, false);
    this.#bill(mod, fault);
    if (fault) this.#recover(system, fault, hiddenMods);
  }

  /** Each session's call is a transaction of its own. */
  runScript(system: System): void {
    const { mod } = system;
    const state = this.#state;
    // Even with no session, so that its inbox is emptied.
    system.called = true;
    for (const session of state.sessions.running) {
      const isItsScript = planOf(state, session.ticket)?.document.script?.system === system.id;
      if (!isItsScript || mod.exhausted || !state.sessions.numbered(session.ticket.number))
        continue;
      this.#session = session;
      this.run(system);
      this.#session = undefined;
      state.physics.assemblies.admitNew();
    }
  }

  /** It has the fuel of start-up code. If it faults, the mod must not run on data that it cannot read. */
  migrate(system: System): boolean {
    const { mod } = system;
    const { tick } = this.#state;
    const fault = this.#attempt(system, new Set(), mod.limits.fuelToStart, false);
    this.#leaveToWarm(mod);
    if (!fault) return true;
    this.report(mod, reportFault(mod, fault, { tick, system: system.id, isMigration: true }));
    this.suspend(mod);
    return false;
  }

  report(mod: Mod, report: FaultReport): void {
    if (recordFault(mod.standing, report)) this.#listener.onFault?.(mod, report);
  }

  /** Its entities, storage and tiles all stay. The sessions that it wrote or runs do not. */
  suspend(mod: Mod): void {
    mod.standing.suspended = true;
    mod.program?.discard();
    for (const system of this.#state.systems) if (system.mod === mod) system.inbox.clear();
    interruptSessions(this.#state, (ticket) => involves(ticket, mod.id));
    this.#listener.onSuspend?.(mod);
  }

  #warmUpOf(mod: Mod): System | undefined {
    return this.#warmUps.find((system) => system.mod === mod);
  }

  /** No instance that has yet to be warmed is kept, so a snapshot need not say whether one has been. */
  #leaveToWarm(mod: Mod): void {
    if (this.#warmUpOf(mod)) mod.program?.discard();
  }

  #attempt(
    system: System,
    hiddenMods: ReadonlySet<string>,
    fuel: number,
    isTrial: boolean,
  ): ModFault | undefined {
    const { mod } = system;
    const warmUp = mod.program?.isFresh && !system.isMigration && this.#warmUpOf(mod);
    const fault = warmUp && this.#call(warmUp, hiddenMods, fuelToWarm(mod), isTrial);
    if (!fault) return this.#call(system, hiddenMods, fuel, isTrial);
    this.call.fuel = Math.min(this.call.fuel, fuel);
    return fault;
  }

  #call(
    system: System,
    hiddenMods: ReadonlySet<string>,
    fuel: number,
    isTrial: boolean,
  ): ModFault | undefined {
    const { call } = this;
    call.begin(system, hiddenMods, fuel, isTrial, system.isScript ? this.#session : undefined);
    try {
      system.mod.program?.run(call);
    } catch (error) {
      call.end(false);
      if (!(error instanceof ModFault)) throw error;
      system.mod.program?.discard();
      return error;
    }
    call.end(!isTrial && !system.isWarmUp);
    if (!isTrial) system.mod.hasStarted ||= system.inbox.ofType(this.#started).length > 0;
    return undefined;
  }

  #bill(mod: Mod, fault: ModFault | undefined): void {
    mod.fuelLeft = Math.max(0, this.call.fuel);
    mod.fuelPeak = Math.max(mod.fuelPeak, mod.fuelBudget - mod.fuelLeft);
    mod.exhausted = fault !== undefined && mod.fuelLeft === 0;
  }

  #recover(system: System, fault: ModFault, hiddenMods: ReadonlySet<string>): void {
    const { mod } = system;
    const state = this.#state;
    const { tick, systems } = state;
    // A mod's systems share its fuel, so an earlier one may have spent it on the culprit.
    const hasRun = (other: System): boolean =>
      other.mod === mod && other.called && (other === system || !other.isScript);
    const involved = fault.kind === "fuel" ? systems.filter(hasRun) : [system];
    const faulted = this.call.system;
    const shownTo = faulted.isWarmUp ? [faulted] : involved;
    const suspects = suspectsOf(state, shownTo, fault, this.call);
    const blamed = findCulprit(suspects, hiddenMods, (hidden) => this.#trial(involved, hidden));
    const fuelLimit = faulted.isWarmUp ? fuelToWarm(mod) : undefined;
    this.report(mod, reportFault(mod, fault, { tick, system: faulted.id, blamed, fuelLimit }));
    if (blamed) {
      quarantine(mod.standing, blamed, tick);
      interruptSessions(state, (ticket) => ticket.runner === mod.id && authorOf(ticket) === blamed);
      // So that everyone else's entities do not miss a tick. A second culprit is found next tick.
      const withoutCulprit = quarantinedAt(mod.standing, tick);
      this.#bill(mod, this.#attempt(system, withoutCulprit, mod.fuelBudget, false));
      return;
    }
    // A session's state is the kernel's, so it outlasts any fault but that of its own script.
    if (this.#session) endSession(state, this.#session, "interrupted");
    if (strike(mod.standing, tick)) this.suspend(mod);
  }

  #trial(systems: readonly System[], hiddenMods: ReadonlySet<string>): boolean {
    const { mod } = systems[0];
    let fuel = mod.fuelBudget;
    for (const system of systems) {
      const fault = this.#attempt(system, hiddenMods, fuel, true);
      // An earlier system has committed, so doing it all again may break a limit. Only its fuel counts.
      if (fault && (fault.kind === "fuel" || system === systems.at(-1))) return true;
      fuel = Math.max(0, this.call.fuel);
    }
    mod.program?.discard();
    return false;
  }
}
