import { NO_ENTITY } from "../../entities/entity-store.ts";
import { must, record, whole } from "../../formats/shapes.ts";
import { MAX_EPOCH, type Title } from "../../ownership/ownership.ts";
import type { Piece } from "../piece.ts";
import { entity } from "../value-shapes.ts";

/** Only a replay goes on with the owners that a world had, so they are not portable. */
export const titles: Piece<Title> = {
  name: "titles",
  shape: record<Title>({ entity, epoch: whole(0, MAX_EPOCH), owner: entity }),
  save: (state) => state.ownership.titles,
  restore(row, { state: { entities, players, ownership } }) {
    const owner = players.of(row.owner);
    const isFree = row.owner === NO_ENTITY || (owner && !ownership.heldBy(owner));
    must(entities.groupOf(row.entity) && !ownership.ownerOf(row.entity), "a body's only title");
    must(isFree, "held by a player who holds no other, or by no one");
    ownership.add(row);
  },
};
