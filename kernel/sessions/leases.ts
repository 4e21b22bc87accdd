// Borrowing things from the world, and giving them back as they were.
import { namespaceOf } from "../formats/names.ts";
import { isInstanceId } from "../overlays/change.ts";
import { standingOf } from "../overlays/standing.ts";
import { releaseEntities } from "../players/release.ts";
import type { WorldState } from "../state/world-state.ts";
import { applyImage, canRestoreInPlace, imageOf } from "./entity-image.ts";
import { isMember, type Lease, type LeaseMode, type Ticket } from "./session.ts";

/**
 * Whether the key names a registry entry, or a placement that is no session's. One that has been
 * removed from the shared world may still stand in an instance.
 */
export function isLeaseTarget({ layers, sessions }: WorldState, key: string): boolean {
  if (!isInstanceId(key)) return layers.registry.find(key) !== undefined;
  if (sessions.isInstance && !standingOf(layers, key)) return false;
  return layers.changesTo(key).some(({ entry, holder }) => entry.op === "place" && !holder);
}

/** In the shared world: it is the author's own, or its owner has marked it `leasable`. */
export function mayLease({ layers, baseId }: WorldState, author: string, key: string): boolean {
  if (isInstanceId(key)) {
    const standing = standingOf(layers, key);
    if (!standing || standing.origin.holder !== undefined) return false;
    return standing.origin.author === author || standing.entry.leasable === true;
  }
  const anchor = layers.registry.find(key);
  if (!anchor) return false;
  return anchor.entry.leasable === true || namespaceOf(baseId as string) === author;
}

/** No lease is in the way, it has not been destroyed, and nobody outside the party is using it. */
export function isFree(state: WorldState, ticket: Ticket, key: string, mode: LeaseMode): boolean {
  const { sessions, instances, players } = state;
  const conflicts = (held: LeaseMode): boolean => held === "exclusive" || mode === "exclusive";
  if ([...sessions.leaseholdersOf(key).values()].some(conflicts)) return false;
  if (!isInstanceId(key)) return true;
  const entity = instances.withId(key)?.entity;
  if (entity === undefined) return false;
  const users = players.all.filter(({ seat, tool, grip }) =>
    [seat, tool, grip].some((used) => used?.entity === entity),
  );
  return mode === "shared-read" || users.every((player) => isMember(ticket, player));
}

export function takeLease(state: WorldState, key: string, mode: LeaseMode): Lease {
  const instance = state.instances.withId(key);
  if (!instance || mode !== "exclusive") return { key, mode };
  const damage = state.damageRows.of(key);
  return { key, mode, before: imageOf(state, instance.entity), ...(damage && { damage }) };
}

/** After the session's layer has gone. One that was broken or removed is placed afresh first. */
export function giveBack(state: WorldState, { key, before, damage }: Lease): void {
  const { instances, layers, placer, damageRows } = state;
  // Its owner may have gone or replaced it in the meantime.
  if (!before || standingOf(layers, key)?.entry.class !== before.class) return;
  const current = instances.withId(key)?.entity;
  if (current !== undefined) releaseEntities(state, new Set([current]));
  if (current === undefined || !canRestoreInPlace(state, current, before)) {
    placer.placeAfresh([key]);
  }
  applyImage(state, instances.withId(key)?.entity as number, before);
  placer.forgetDamage(key);
  if (damage) damageRows.put(damage);
}
