import { denied } from "../mod/fault.ts";
import type { Mod } from "../mod/mod.ts";
import type { System } from "../schedule/system.ts";
import type { WorldState } from "../state/world-state.ts";

/** What the parts of a system call share. */
export interface Scope {
  readonly state: WorldState;
  readonly system: System;
  readonly mod: Mod;
  /** Mods whose entities, events and field tiles this call is not shown. */
  readonly hiddenMods: ReadonlySet<string>;
  /** The first entity id not yet given out, counting this call's spawns. */
  readonly nextEntity: number;
  /** Different for every call. */
  readonly serial: number;
  /** Has the part committed or discarded when the call ends. */
  enlist(part: Pending): void;
}

/** Effects that wait for their call to return. */
export interface Pending {
  /** Must not fail: every check was made when the effect was asked for. */
  commit(): void;
  /** Forgets the effects, whether or not they were committed. */
  reset(): void;
}

type Declaration = "reads" | "writes" | "fieldsRead" | "fieldsWritten" | "eventsIn" | "eventsOut";

export function requireDeclared(system: System, list: Declaration, type: { name: string }): void {
  if ((system[list] as ReadonlySet<unknown>).has(type)) return;
  throw denied(`"${type.name}" is not in this system's "${list}". Add it to ${system.id}.`);
}

export function requireLasting(system: System, action: string): void {
  if (system.cosmetic) throw denied(`a "post" system cannot ${action}. Use an earlier phase.`);
  if (system.isWarmUp) throw denied(`a "warm" system cannot ${action}. It may only read.`);
}
