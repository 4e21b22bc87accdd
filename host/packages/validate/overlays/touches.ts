// What a mod changes that it does not own, and where two mods change the same thing.

import { addTo } from "../../../../kernel/collections/lists-by-key.ts";
import { quote, quoteList } from "../../documents/quote.ts";
import { type ModScope, wildcardOver } from "../mod-scope.ts";
import type { Place } from "../place.ts";
import type { Conflict } from "../summaries.ts";
import { GENERATED, type Layer } from "./layer.ts";
import type { Instance } from "./scene.ts";
import type { Site } from "./site.ts";

export const TERRAIN = "terrain";

/** To a mission, even its own mod's overlays are: another run of it may want the same thing. */
export function isForeign({ definition, leases }: Site, instance: Instance): boolean {
  return leases ? instance.definition !== definition : instance.definition.mod !== definition.mod;
}

/** A registry id, or another mod's instance. An id that leads nowhere has its own message. */
export function isUnowned(site: Site, key: string, instance: Instance | undefined): boolean {
  if (instance) return isForeign(site, instance);
  return key !== "" && (!key.includes("#") || key.startsWith(`${GENERATED}#`));
}

/** For a change to an instance, a registry id or the terrain that is not the mod's own. */
export function checkTouch(
  { definition, leases, hasBrokenLease }: Site,
  view: Place,
  pointer: string,
  key: string,
): void {
  if (leases) {
    if (key !== TERRAIN && (hasBrokenLease || leases.get(key) === "exclusive")) return;
    const fix =
      key === TERRAIN ? "Move this entry to an overlay." : 'Add an "exclusive" lease on it.';
    view.error(
      pointer,
      "not-leased",
      `this changes ${quote(key)}, which the mission does not hold. ${fix}`,
    );
    return;
  }
  if (definition.kind === "base" || definition.mod.touches(key)) return;
  view.error(
    pointer,
    "undeclared-touch",
    `this changes ${quote(key)}, which the mod does not own. Add it to "touches" in mod.json.`,
  );
}

/** By instance, the first mod that removes it. No later change brings it back. */
function removersIn(layers: readonly Layer[]): Map<string, string> {
  const removers = new Map<string, string>();
  for (const { definition, entries } of layers) {
    for (const { value } of definition.leftOut ? [] : entries) {
      if (value.op === "remove" && value.target && !removers.has(value.target)) {
        removers.set(value.target, definition.mod.id);
      }
    }
  }
  return removers;
}

export function checkConflicts(mods: readonly ModScope[], layers: readonly Layer[]): Conflict[] {
  const claims = new Map<string, { rank: number; index: number }[]>();
  for (const [rank, { manifest }] of mods.entries()) {
    for (const [index, key] of (manifest.value.touches ?? []).entries()) {
      addTo(claims, key, { rank, index });
    }
  }
  const removers = removersIn(layers);
  const conflicts: Conflict[] = [];
  for (const [key, direct] of claims) {
    const wide = key === wildcardOver(key) ? [] : (claims.get(wildcardOver(key)) ?? []);
    const all = [...wide, ...direct].sort((a, b) => a.rank - b.rank);
    const ids = [...new Set(all.map(({ rank }) => mods[rank].id))];
    if (ids.length < 2) continue;
    const last = all[all.length - 1];
    const remover = removers.get(key);
    const winner = remover ?? mods[last.rank].id;
    conflicts.push({ key, mods: ids, winner });
    const why = remover ? "it removes it" : 'it loads later. Use "loadAfter" to change that';
    const message =
      `${quoteList(ids, "and")} ${ids.length > 2 ? "all" : "both"} touch ${quote(key)}. ` +
      `${quote(winner)} wins, because ${why}.`;
    mods[last.rank].manifest.warn(`/touches/${last.index}`, "touch-conflict", message);
  }
  return conflicts;
}
