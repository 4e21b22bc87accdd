import { SystemCall } from "../call/system-call.ts";
import { ModFault } from "../mod/fault.ts";
import { type FaultReport, reportFault } from "../mod/fault-report.ts";
import type { Mod } from "../mod/mod.ts";
import { quarantine, quarantinedAt, recordFault, strike } from "../mod/standing.ts";
import type { WorldState } from "../state/world-state.ts";
import type { EventType } from "../vocabulary/types.ts";
import { findCulprit, suspectsOf } from "./blame.ts";
import type { System } from "./system.ts";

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

  constructor(state: WorldState, listener: SupervisorListener) {
    this.call = new SystemCall(state);
    this.#state = state;
    this.#started = state.vocabulary.events.named("Started");
    this.#listener = listener;
  }

  /** Start-up code sees nothing that changes, so trying it again would be pointless. */
  start(mod: Mod): void {
    try {
      mod.program?.start();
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

  /** It has the fuel of start-up code. If it faults, the mod must not run on data that it cannot read. */
  migrate(system: System): boolean {
    const { mod } = system;
    const { tick } = this.#state;
    const fault = this.#attempt(system, new Set(), mod.limits.fuelToStart, false);
    if (!fault) return true;
    this.report(mod, reportFault(mod, fault, { tick, system: system.id, isMigration: true }));
    this.suspend(mod);
    return false;
  }

  report(mod: Mod, report: FaultReport): void {
    if (recordFault(mod.standing, report)) this.#listener.onFault?.(mod, report);
  }

  /** Its entities, storage and tiles all stay. */
  suspend(mod: Mod): void {
    mod.standing.suspended = true;
    mod.program?.discard();
    for (const system of this.#state.systems) if (system.mod === mod) system.inbox.clear();
    this.#listener.onSuspend?.(mod);
  }

  #attempt(
    system: System,
    hiddenMods: ReadonlySet<string>,
    fuel: number,
    isTrial: boolean,
  ): ModFault | undefined {
    const { call } = this;
    call.begin(system, hiddenMods, fuel, isTrial);
    try {
      system.mod.program?.run(call);
    } catch (error) {
      call.end(false);
      if (!(error instanceof ModFault)) throw error;
      system.mod.program?.discard();
      return error;
    }
    call.end(!isTrial);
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
    const { tick, systems } = this.#state;
    // A mod's systems share its fuel, so an earlier one may have spent it on the culprit.
    const involved =
      fault.kind === "fuel"
        ? systems.filter((other) => other.mod === mod && other.called)
        : [system];
    const suspects = suspectsOf(this.#state, involved, fault, this.call);
    const blamed = findCulprit(suspects, hiddenMods, (hidden) => this.#trial(involved, hidden));
    this.report(mod, reportFault(mod, fault, { tick, system: system.id, blamed }));
    if (blamed) {
      quarantine(mod.standing, blamed, tick);
      // So that everyone else's entities do not miss a tick. A second culprit is found next tick.
      const withoutCulprit = quarantinedAt(mod.standing, tick);
      this.#bill(mod, this.#attempt(system, withoutCulprit, mod.fuelBudget, false));
    } else if (strike(mod.standing, tick)) {
      this.suspend(mod);
    }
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
