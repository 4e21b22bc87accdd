// A party comes back from a private instance. Only what set out with it does.
import { shedStoppedGames } from "../gamemodes/crossing.ts";
import { awaySessions, endingOf, settleSession } from "../sessions/crossing.ts";
import { missingFor } from "../state/pieces/components.ts";
import type { WorldState } from "../state/world-state.ts";
import { park, putBack, regroup } from "./landing.ts";
import { letGo } from "./party.ts";
import { forgetEntitiesFrom, pack, type Traveller, unpack } from "./traveller.ts";
import type { Trip } from "./trips.ts";

/** It has been neither destroyed nor lost off the edge of the world. */
function survives({ entities, physics }: WorldState, entity: number): boolean {
  const isLost = physics.assemblies.byEntity.get(entity)?.presence === "lost";
  return entities.groupOf(entity) !== undefined && !isLost;
}

/** As the instance has it, with what only the shared world knows: its entry, and what is dormant. */
function updated(shared: WorldState, left: Traveller, now: Traveller): Traveller {
  const dormant = left.rows.components?.filter((row) => missingFor(shared, row).length > 0) ?? [];
  const components = [...(now.rows.components ?? []), ...dormant];
  return { ...now, rows: { ...left.rows, ...now.rows, components } };
}

/** By entity, the travellers that the instance can give back. */
function collect(shared: WorldState, instance: WorldState, trip: Trip): Map<number, Traveller> {
  const survivors = trip.travellers.filter(({ entity }) => survives(instance, entity));
  const ids = survivors.map(({ entity }) => entity);
  for (const player of instance.players.all) letGo(instance, player, (id) => ids.includes(id));
  const packed = pack(instance, ids);
  for (const traveller of packed) forgetEntitiesFrom(traveller, trip.firstOwnEntity);
  return new Map(packed.map((now, index) => [now.entity, updated(shared, survivors[index], now)]));
}

/**
 * Without the instance, or before its mission has ended, the mission counts as interrupted. Only
 * success leaves the party where it finished: after anything else that may be behind a locked door.
 */
export function comeHome(shared: WorldState, instance: WorldState | undefined, trip: Trip): void {
  const { session: number } = trip;
  const party = awaySessions(shared).find((ticket) => ticket.number === number)?.party ?? [];
  const ended = instance && endingOf(instance);
  const ending = ended ?? { number, outcome: "interrupted", ticks: 0, party };
  const collected = instance ? collect(shared, instance, trip) : new Map<number, Traveller>();
  const travellers = trip.travellers.map((left) => collected.get(left.entity) ?? left);
  const staysThere = ({ entity }: Traveller): boolean =>
    ending.outcome === "succeeded" && collected.has(entity);

  shared.trips.remove(trip);
  unpack(shared, travellers);
  regroup(shared, travellers);
  putBack(
    shared,
    trip.travellers.filter((left) => !staysThere(left)),
  );
  settleSession(shared, { ...ending, number });
  shedStoppedGames(
    shared,
    travellers.map(({ entity }) => entity),
  );
  park(shared, travellers);
}
