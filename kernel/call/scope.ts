import type { Capability } from "../formats/capabilities.ts";
import { denied } from "../mod/fault.ts";
import type { Mod } from "../mod/mod.ts";
import type { System } from "../schedule/system.ts";
import type { Session } from "../sessions/session.ts";
import type { WorldState } from "../state/world-state.ts";

/** What the parts of a system call share. */
export interface Scope {
  readonly state: WorldState;
  readonly system: System;
  readonly mod: Mod;
  /** The one that the call is the script of. */
  readonly session: Session | undefined;
  /** The mod's or, for a script, those of them that its mission lists. */
  readonly capabilities: ReadonlySet<Capability>;
  /** It is a test to find the cause of a fault, and nothing that it does is kept. */
  readonly isTrial: boolean;
  /** Mods whose entities, events and field tiles this call is not shown. */
  readonly hiddenMods: ReadonlySet<string>;
  /** The first entity id not yet given out, counting this call's spawns. */
  readonly nextEntity: number;
  /** Different for every call. */
  readonly serial: number;
  /** Whether the call may see a mod's documents and sessions. */
  consult(mod: string): boolean;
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

/** Any one will do. A mod's imports were checked at load, but a script may have fewer. */
export function requireCapability(scope: Scope, anyOf: readonly Capability[]): void {
  const { mod, session, capabilities } = scope;
  if (anyOf.some((capability) => capabilities.has(capability))) return;
  const held = session && anyOf.find((capability) => mod.capabilities.has(capability));
  const place = held ? `script.caps in ${session.ticket.mission}` : "wasm.caps in mod.json";
  throw denied(`it needs the "${held ?? anyOf[0]}" capability for that. Add it to ${place}.`);
}

/** Whether the call is a script that may use the capability on an entity which its session leases. */
export function mayUseLeased(scope: Scope, capability: Capability, entity: number): boolean {
  const { state, session, capabilities } = scope;
  return state.sessions.hasLeased(session, entity) && capabilities.has(capability);
}

export function requireLasting(system: System, action: string): void {
  if (system.cosmetic) throw denied(`a "post" system cannot ${action}. Use an earlier phase.`);
  if (system.isWarmUp) throw denied(`a "warm" system cannot ${action}. It may only read.`);
}

/** A part of a call whose effects are made in the order that they were asked for. */
export class Deferred implements Pending {
  protected readonly scope: Scope;
  #effects: (() => void)[] = [];

  constructor(scope: Scope) {
    this.scope = scope;
  }

  commit(): void {
    for (const effect of this.#effects) effect();
  }

  reset(): void {
    this.#effects = [];
  }

  protected get deferredCount(): number {
    return this.#effects.length;
  }

  protected defer(effect: () => void): void {
    this.scope.enlist(this);
    this.#effects.push(effect);
  }
}
