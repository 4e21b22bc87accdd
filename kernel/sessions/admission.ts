// Whether a session may open. Every limit here is its author's, and none its runner's.
import type { Allowance } from "../entities/funding.ts";
import { withCommas } from "../formats/figures.ts";
import { MAX_WIRES_PER_ENTITY } from "../io/dispatcher.ts";
import type { Mod } from "../mod/mod.ts";
import type { WorldState } from "../state/world-state.ts";
import { isFree, isLeaseTarget, mayLease } from "./leases.ts";
import { type Plan, planOrRefusal } from "./plan.ts";
import { trespassesIn } from "./reach.ts";
import { Refusal } from "./refusal.ts";
import { authorOf, type Ticket } from "./session.ts";

/** What each session adds to its runner's fuel a tick, out of its author's `carrierFuel`. */
export const FUEL_PER_SESSION = 100_000;

export function sessionAllowances({ sessions }: WorldState): Allowance[] {
  return sessions.running.map(({ ticket }) => ({
    payer: authorOf(ticket),
    provider: ticket.runner,
    fuel: FUEL_PER_SESSION,
  }));
}

function refuseParty(state: WorldState, { party }: Ticket, plan: Plan): Refusal | undefined {
  const [fewest, most] = plan.document.players;
  if (party.length < fewest || party.length > most) return new Refusal("wrong-party-size");
  const isBusy = party.some((member) => state.sessions.isBusy(member));
  return isBusy ? new Refusal("player-busy") : undefined;
}

function refuseAuthor(state: WorldState, author: Mod, plan: Plan): Refusal | undefined {
  const { sessions, layers } = state;
  const { carrierFuel, placements } = author.limits;
  if (!author.isRunning) return new Refusal("unavailable");
  const running = sessions.running.filter(({ ticket }) => authorOf(ticket) === author.id);
  if ((running.length + 1) * FUEL_PER_SESSION > carrierFuel) {
    const limit = withCommas(carrierFuel);
    return new Refusal("unavailable", `its mod's carrierFuel of ${limit} pays for no more runs`);
  }
  const made = layers.edits.added.filter((change) => change.author === author.id);
  if (made.length + plan.layer.length + plan.consequences.length > placements) {
    const limit = withCommas(placements);
    return new Refusal("unavailable", `its mod would pass its limit of ${limit} placements`);
  }
  return undefined;
}

/** What would be wrong with it even in a private instance. */
function refuseReach(state: WorldState, plan: Plan): Refusal | undefined {
  const missing = [...plan.leases.keys()].find((key) => !isLeaseTarget(state, key));
  if (missing !== undefined) {
    return new Refusal("unavailable", `it leases ${missing}, which this world does not have`);
  }
  const holds = (key: string): boolean => plan.leases.get(key) === "exclusive";
  const [key] = trespassesIn(state, plan.layer, holds).values();
  if (key === undefined) return undefined;
  return new Refusal("unavailable", `its layer makes a change to ${key} that no lease allows`);
}

/** The plan, if the session could begin in this kernel or in a private instance of it. */
export function admit(state: WorldState, ticket: Ticket): Plan | Refusal {
  const plan = planOrRefusal(state, ticket);
  if (plan instanceof Refusal) return plan;
  return (
    refuseParty(state, ticket, plan) ??
    refuseAuthor(state, state.mods.named(authorOf(ticket)), plan) ??
    refuseReach(state, plan) ??
    plan
  );
}

/** Other sessions that share a lease may have filled its target with their connections. */
function hasRoomForTaps({ instances }: WorldState, { taps }: Plan): boolean {
  return [...taps].every(
    ([iid, conns]) =>
      (instances.withId(iid)?.wires.length ?? 0) + conns.length <= MAX_WIRES_PER_ENTITY,
  );
}

/** All or nothing: one lease that cannot be had sends the whole session to an instance. */
export function mayShareWorld(state: WorldState, ticket: Ticket, plan: Plan): boolean {
  if (plan.document.placement === "private_only" || state.sessions.isAlwaysPrivate) return false;
  if (!hasRoomForTaps(state, plan)) return false;
  return [...plan.leases].every(
    ([key, mode]) => mayLease(state, authorOf(ticket), key) && isFree(state, ticket, key, mode),
  );
}
