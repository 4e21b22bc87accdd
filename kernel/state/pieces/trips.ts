import { WORLD_ENTITY } from "../../entities/entity-store.ts";
import { listOf, must, record, whole } from "../../formats/shapes.ts";
import { travellerShape } from "../../travel/traveller.ts";
import type { Trip } from "../../travel/trips.ts";
import type { Piece } from "../piece.ts";
import { entity } from "../value-shapes.ts";

const awayEntities = (): Set<number> => new Set();

export const trips: Piece<Trip> = {
  name: "trips",
  shape: record<Trip>({
    session: whole(),
    firstOwnEntity: entity,
    travellers: listOf(travellerShape),
  }),
  save: (state) => [...state.trips.all],
  restore(row, opening) {
    const { state, absentEntities } = opening;
    const away = opening.scratch(awayEntities);
    must(!state.trips.of(row.session), "the only trip of its session");
    must(row.firstOwnEntity <= state.entities.nextId, "a trip that began in the past");
    for (const { entity: id, rows } of row.travellers) {
      const isAway = !state.entities.groupOf(id) && !absentEntities.has(id) && !away.has(id);
      const isKnown = id > WORLD_ENTITY && id < row.firstOwnEntity;
      must(isAway && isKnown, "a trip of entities that the world has made, and that are away");
      away.add(id);
      // Its dormant rows wait for it, and are not dropped as a destroyed entity's are.
      const owners = rows.entities?.map(({ owner }) => owner) ?? [];
      if (!opening.isExact) absentEntities.set(id, owners);
    }
    state.trips.add(row);
  },
};
