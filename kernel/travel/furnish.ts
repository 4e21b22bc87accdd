// Fills the empty state of a private instance: the world as its mods ship it, at the shared world's
// tick.
import { WORLD_ENTITY } from "../entities/entity-store.ts";
import { scopeOf } from "../io/instances.ts";
import type { Mod } from "../mod/mod.ts";
import { type Standing, standingPlacements } from "../overlays/standing.ts";
import { Opening } from "../state/opening/opening.ts";
import type { Piece } from "../state/piece.ts";
import { components } from "../state/pieces/components.ts";
import { fields } from "../state/pieces/fields.ts";
import { storage } from "../state/pieces/mods.ts";
import type { WorldState } from "../state/world-state.ts";
import { componentsOf } from "./traveller.ts";

/** A mod that has been stopped in the shared world gets no second chance here. */
function copyMods(instance: WorldState, shared: WorldState): void {
  for (const builder of shared.builders.all) instance.builders.set(builder);
  for (const mod of instance.mods.items) {
    const original = shared.mods.named(mod.id);
    const { suspended, quarantines } = original.standing;
    Object.assign(mod.standing, { suspended, quarantines: structuredClone(quarantines) });
    if (shared.physics.gateway.barred.has(original)) instance.physics.gateway.barred.add(mod);
    mod.random.state.set(original.random.state);
    mod.cosmeticRandom.state.set(original.cosmeticRandom.state);
    mod.joinedTick = instance.tick;
    mod.dataTick = instance.tick;
  }
}

/** The world components, fields and storage of each mod that asks for them. */
function inherit(instance: WorldState, shared: WorldState): void {
  const { vocabulary, mods } = shared;
  const opening = new Opening(instance, false);
  const copy = <Row>(
    piece: Piece<Row>,
    rows: Row[],
    modOf: (row: Row) => Mod | undefined,
  ): void => {
    for (const row of rows) if (modOf(row)?.inherits) opening.restore(piece, row);
  };
  const globals = componentsOf(components.save(shared), WORLD_ENTITY);
  copy(components, globals, (row) => vocabulary.components.named(row.component).provider);
  copy(fields, fields.save(shared), (row) => vocabulary.fields.named(row.field).provider);
  copy(storage, storage.save(shared), (row) => mods.named(row.mod));
}

/** Each has the id that it has in the shared world or, if it is not there, a new one. */
function place(instance: WorldState, shared: WorldState, placements: readonly Standing[]): void {
  const { entities, instances, mods, vocabulary } = instance;
  let spare = shared.entities.nextId;
  const numbered = placements.map((standing) => {
    return { standing, id: shared.instances.withId(standing.entry.iid)?.entity ?? spare++ };
  });
  for (const { standing, id } of numbered.sort((a, b) => a.id - b.id)) {
    const { origin, entry } = standing;
    entities.nextId = id;
    entities.create(mods.named(origin.author), vocabulary.classes.named(entry.class), entry.iid);
    instances.add({ entity: id, scope: scopeOf(origin.author, origin.layer), wires: [] });
  }
  entities.nextId = spare;
  const changes = { isNew: false, isMoved: true, isRewired: true };
  instance.placer.catchUp(placements.map((standing) => ({ standing, ...changes })));
  instance.placer.watchAll();
}

/** It leaves out the placements among `travellers`, which are still in the shared world. */
export function furnish(
  instance: WorldState,
  shared: WorldState,
  travellers: readonly number[],
): void {
  const coming = new Set(travellers.map((entity) => shared.instances.labelOf(entity)));
  const staying = standingPlacements(instance.layers).filter(({ entry }) => !coming.has(entry.iid));
  instance.tick = shared.tick;
  instance.entities.create(instance.core, instance.vocabulary.worldClass, "world");
  copyMods(instance, shared);
  place(instance, shared, staying);
  inherit(instance, shared);
  instance.logic.startAll();
  instance.physics.assemblies.admitAll();
}
