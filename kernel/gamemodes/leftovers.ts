// Takes what a gamemode has made out of the world. Its storage stays, and so does its random stream.
import { WORLD_ENTITY } from "../entities/entity-store.ts";
import type { RaisedEvent } from "../events/inbox.ts";
import { modOfScope } from "../io/instances.ts";
import type { Mod } from "../mod/mod.ts";
import { cutScopes, removeQuietly } from "../overlays/held-layer.ts";
import type { DormantRow } from "../state/piece.ts";
import type { WorldState } from "../state/world-state.ts";
import { sliceOf } from "../vocabulary/types.ts";

const LASTING_PIECES = ["mods", "storage"];

/** Removes the components that the mod has added to those entities, or to any. */
export function detachComponents(
  { entities }: WorldState,
  mod: Mod,
  among?: readonly number[],
): void {
  for (const { components } of entities.groups) {
    for (const [type, { addedBy }] of [...components]) {
      const added = [...addedBy].flatMap(([entity, payer]) => (payer === mod ? entity : []));
      const chosen = among ? added.filter((entity) => among.includes(entity)) : added;
      if (chosen.length > 0) entities.detach(type, chosen);
    }
  }
}

/** Puts the components that the mod provides back as their carriers' classes give them. */
export function resetComponents(
  { entities, vocabulary }: WorldState,
  mod: Mod,
  among?: readonly number[],
): void {
  for (const type of vocabulary.components.items.filter(({ provider }) => provider === mod)) {
    for (const { classType, components } of entities.groupsWith(type)) {
      const initial = classType.components.get(type) ?? type.defaults;
      const carriers = components.get(type)?.list() ?? [];
      for (const entity of carriers.filter((one) => among?.includes(one) ?? true)) {
        for (const column of type.columns) {
          entities.setValue(entity, column, sliceOf(initial, column));
        }
      }
    }
  }
}

/** What it has added to a tile that was there already cannot be told from the provider's own. */
function clearFields({ grids }: WorldState, mod: Mod): void {
  for (const grid of grids) {
    const isProvided = grid.type.provider === mod;
    const tiles = grid.sortedTiles().filter(({ payer }) => isProvided || payer === mod);
    for (const { x, z } of tiles) grid.removeTile(x, z);
    if (isProvided) grid.background = grid.initial;
  }
}

function dropEvents({ raised, systems }: WorldState, mod: Mod): void {
  const isOthers = ({ sender }: RaisedEvent): boolean => sender !== mod;
  for (const event of raised.splice(0)) if (isOthers(event)) raised.push(event);
  for (const { mod: hearer, inbox } of systems) {
    const kept = hearer === mod ? [] : inbox.all().filter(isOthers);
    inbox.clear();
    for (const event of kept) inbox.add(event);
  }
}

/** All that can be left of a gamemode which is not loaded. */
export function removeTraces(state: WorldState, id: string): void {
  const isItsOwn = ({ piece, mods, row }: DormantRow): boolean => {
    if (piece === "changes") return (row as { author: string }).author === id;
    return !LASTING_PIECES.includes(piece) && mods.every((awaited) => awaited === id);
  };
  state.dormant = state.dormant.filter((row) => !isItsOwn(row));
  cutScopes(state, (scope) => modOfScope(scope) === id);
  for (const { dealings } of state.players.all) dealings.delete(id);
}

/** Nothing that goes is killed, so no wire hears of it. What its overlays hid or changed comes back. */
export function removeLeftovers(state: WorldState, mod: Mod): void {
  const { entities, layers, placer, stage, systems } = state;
  const owned = entities.groups.filter(({ owner }) => owner === mod);
  removeQuietly(
    state,
    owned.flatMap(({ members }) => members.list()),
  );
  placer.replace(
    layers.edits.added.filter(({ author }) => author === mod.id),
    [],
  );
  placer.switchOverlays(mod.id, false);
  detachComponents(state, mod);
  resetComponents(state, mod, [WORLD_ENTITY]);
  clearFields(state, mod);
  dropEvents(state, mod);
  state.switchboard.queueOf(mod).cancel(() => true);
  removeTraces(state, mod.id);
  for (const system of systems) if (system.mod === mod) stage.release(system);
  stage.silence(mod);
  mod.program?.discard();
}
