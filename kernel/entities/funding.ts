import type { Mod } from "../mod/mod.ts";
import type { EntityStore } from "./entity-store.ts";

/**
 * Bills work to its cause. Each carrier of a component with `fuelPerCarrier` adds that much to the
 * provider's budget and takes it from its owner's `carrierFuel`. Providers are not shown the rest.
 */
export function fundCarriers(store: EntityStore, mods: readonly Mod[]): void {
  for (const mod of mods) {
    mod.fuelBudget = mod.limits.fuelPerTick;
    mod.unfundedCarriers = 0;
  }
  const spent = new Map<Mod, number>();
  for (const group of store.groups) {
    const { owner, allowances, members } = group;
    if (allowances.size === 0) continue;
    const fuelEach = [...allowances.values()].reduce((sum, fuel) => sum + fuel);
    const spentSoFar = spent.get(owner) ?? 0;
    const affordable = Math.floor((owner.limits.carrierFuel - spentSoFar) / fuelEach);
    group.funded = Math.min(members.count, affordable);
    owner.unfundedCarriers += members.count - group.funded;
    spent.set(owner, spentSoFar + group.funded * fuelEach);
    for (const [provider, fuel] of allowances) provider.fuelBudget += group.funded * fuel;
  }
}
