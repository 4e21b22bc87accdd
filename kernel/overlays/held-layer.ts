// A layer that something holds for a while, as a session does. Its placements, spawns, wires and
// delayed inputs all carry the holder's name, so that they can be removed together.
import type { OverlayEntry } from "../formats/documents.ts";
import { holderOf, scopeOf } from "../io/instances.ts";
import { releaseEntities } from "../players/release.ts";
import type { WorldState } from "../state/world-state.ts";

export interface HeldLayer {
  /** Unique in the world, and more than one word, such as `session 7`. */
  holder: string;
  /** The mod that owns what it places. */
  author: string;
  /** The id of the document that its entries came from. */
  source: string;
}

/** The entries have passed the validator, and no other layer uses the instance ids that they make. */
export function fillLayer(
  { placer }: WorldState,
  { holder, author, source }: HeldLayer,
  entries: readonly OverlayEntry[],
): void {
  placer.replace(
    [],
    entries.map((entry) => ({ layer: "session", holder, author, source, entry })),
  );
}

/** The holder of the layer that an entity goes with, if there is one. */
export function holderOfEntity({ instances }: WorldState, entity: number): string | undefined {
  const scope = instances.of(entity)?.scope;
  return scope === undefined ? undefined : holderOf(scope);
}

/** Makes an entity that has just been created go with the layer. */
export function addToLayer(state: WorldState, holder: string, entity: number): void {
  const owner = state.entities.groupOf(entity)?.owner;
  if (owner) state.instances.add({ entity, scope: scopeOf(owner.id, holder), wires: [] });
}

/** Every holder that anything in the world names. */
export function holdersIn({ instances, layers, switchboard }: WorldState): Set<string> {
  const scopes = [...instances.all, ...switchboard.queues.flatMap((queue) => queue.all)];
  const holders = [
    ...layers.edits.added.map(({ holder }) => holder),
    ...scopes.map(({ scope }) => holderOf(scope)),
  ];
  return new Set(holders.filter((holder) => holder !== undefined));
}

/** They are not killed, so no wire hears of it. */
export function removeQuietly(state: WorldState, doomed: readonly number[]): void {
  const { entities, instances, logic } = state;
  releaseEntities(state, new Set(doomed));
  for (const instance of doomed.flatMap((entity) => instances.of(entity) ?? [])) {
    logic.stop(instance);
    instances.forget(instance);
  }
  entities.destroy(doomed);
}

/** For scopes whose entities have gone: their wires on others' go too, and their delayed inputs. */
export function cutScopes(
  { instances, switchboard }: WorldState,
  isOver: (scope: string) => boolean,
): void {
  const isCut = ({ scope }: { scope?: string }): boolean => scope !== undefined && isOver(scope);
  for (const instance of instances.all.filter(({ wires }) => wires.some(isCut))) {
    const others = instance.wires.filter((wire) => !isCut(wire));
    instances.setWires(instance, others);
  }
  for (const queue of switchboard.queues) queue.cancel(isCut);
  instances.forgetScopes(isCut);
}

/** What the layer hid or changed comes back. */
export function clearLayer(state: WorldState, holder: string): void {
  const { instances, layers, placer } = state;
  const isHeld = (scope: string): boolean => holderOf(scope) === holder;
  removeQuietly(
    state,
    instances.all.filter(({ scope }) => isHeld(scope)).map(({ entity }) => entity),
  );
  placer.replace(
    layers.edits.added.filter((change) => change.holder === holder),
    [],
  );
  cutScopes(state, isHeld);
}
