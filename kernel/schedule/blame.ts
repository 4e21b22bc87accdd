// A stranger's data must not suspend the mod that processes it.
import { optsIn } from "../call/authority.ts";
import type { SystemCall } from "../call/system-call.ts";
import type { Group } from "../entities/group.ts";
import type { ModFault } from "../mod/fault.ts";
import type { Mod } from "../mod/mod.ts";
import type { WorldState } from "../state/world-state.ts";
import type { System } from "./system.ts";

/** Runs the systems again on a fresh instance, keeps nothing, and says whether they faulted. */
export type Trial = (hiddenMods: ReadonlySet<string>) => boolean;

/**
 * Whether the group's owner put one of the mod's components on it. Such rows, like events, can lure
 * the mod into a write that it may not make. Rows that it merely asked to see are no excuse.
 */
function offersData({ owner, classType, components }: Group, mod: Mod): boolean {
  if (optsIn(classType, mod)) return true;
  return [...components].some(
    ([{ provider }, { addedBy }]) => provider === mod && [...addedBy.values()].includes(owner),
  );
}

/** The other mods whose data the systems were shown, those with least first. */
export function suspectsOf(
  state: WorldState,
  systems: readonly System[],
  fault: ModFault,
  { hiddenMods, consulted }: Pick<SystemCall, "hiddenMods" | "consulted">,
): string[] {
  const weights = new Map<Mod, number>();
  const weigh = (mod: Mod, weight: number): void => {
    if (weight > 0) weights.set(mod, (weights.get(mod) ?? 0) + weight);
  };
  for (const author of fault.trespass ? [] : consulted) weigh(state.mods.named(author), 1);
  for (const system of systems) {
    for (const { sender } of system.inbox.all()) weigh(sender, 1);
    for (const query of system.queries) {
      query.refresh(state.entities, hiddenMods);
      for (const { group, count, lookups } of query.segments) {
        if (!fault.trespass || offersData(group, system.mod)) weigh(group.owner, count || lookups);
      }
    }
    if (fault.trespass) continue;
    for (const field of system.fieldsRead) {
      for (const { payer } of state.gridOf(field).sortedTiles()) weigh(payer, 1);
    }
  }
  return [...weights]
    .filter(([mod]) => mod !== systems[0].mod && mod !== state.core && !hiddenMods.has(mod.id))
    .sort(([a, weightA], [b, weightB]) => weightA - weightB || (a.id < b.id ? -1 : 1))
    .map(([mod]) => mod.id);
}

/**
 * The suspect whose data first makes the fault appear as each is shown in turn, or undefined when
 * the fault is the mod's own. It takes at most 2 + log2(suspects) trials.
 */
export function findCulprit(
  suspects: readonly string[],
  hiddenMods: ReadonlySet<string>,
  trial: Trial,
): string | undefined {
  const faultsWithFirst = (count: number): boolean =>
    trial(new Set([...hiddenMods, ...suspects.slice(count)]));
  if (suspects.length === 0 || faultsWithFirst(0)) return undefined;
  // A fault that a fresh instance does not repeat came from the mod's own memory.
  if (!faultsWithFirst(suspects.length)) return undefined;
  let passing = 0;
  let faulting = suspects.length;
  while (faulting - passing > 1) {
    const middle = (passing + faulting) >> 1;
    if (faultsWithFirst(middle)) faulting = middle;
    else passing = middle;
  }
  return suspects[faulting - 1];
}
