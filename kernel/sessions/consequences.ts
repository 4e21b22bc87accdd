import { keyOf } from "../overlays/change.ts";
import type { WorldState } from "../state/world-state.ts";
import { mayLease } from "./leases.ts";
import type { Plan } from "./plan.ts";
import { trespassesIn } from "./reach.ts";
import { authorOf, type Ticket } from "./session.ts";

/**
 * In the shared world, once the session's leases have ended. A private instance let it lease
 * anything, so each target must also be one that it could lease here and now.
 */
export function writeConsequences(state: WorldState, ticket: Ticket, plan: Plan): void {
  const { layers, placer, sessions } = state;
  const { mission: source } = ticket;
  const author = authorOf(ticket);
  const isUnleased = (key: string): boolean => sessions.leaseholdersOf(key).size === 0;
  const holds = (key: string): boolean =>
    plan.leases.get(key) === "exclusive" && mayLease(state, author, key) && isUnleased(key);
  const trespasses = trespassesIn(state, plan.consequences, holds);
  for (const key of trespasses.values()) {
    sessions.notify(ticket, `left ${key} as it was, because it cannot lease that in this world`);
  }

  const entries = plan.consequences.filter(
    (entry) => !trespasses.has(entry) && isUnleased(keyOf(entry)),
  );
  // An earlier run's give way, so that repeats never pile up.
  const keys = new Set(entries.map(keyOf));
  const earlier = layers.edits.added.filter(
    (change) => change.source === source && !change.holder && keys.has(keyOf(change.entry)),
  );
  placer.replace(
    earlier,
    entries.map((entry) => ({ layer: "canonical", author, source, entry })),
  );
}
