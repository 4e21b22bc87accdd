import type { Mod } from "../mod/mod.ts";
import type { EntityStore } from "./entity-store.ts";

/** Fuel a tick that one mod owes another, ahead of what its carriers cost. */
export interface Allowance {
  payer: string;
  provider: string;
  fuel: number;
}

/**
 * Bills work to its cause. Each carrier of a component with `fuelPerCarrier` adds that much to the
 * provider's budget and takes it from its owner's `carrierFuel`. Providers are not shown the rest.
 */
export function fundCarriers(
  store: EntityStore,
  mods: readonly Mod[],
  owed: readonly Allowance[] = [],
): void {
  const spent = new Map<Mod, number>();
  for (const mod of mods) {
    mod.fuelBudget = mod.limits.fuelPerTick;
    mod.unfundedCarriers = 0;
    for (const { payer, provider, fuel } of owed) {
      if (provider === mod.id) mod.fuelBudget += fuel;
      if (payer === mod.id) spent.set(mod, (spent.get(mod) ?? 0) + fuel);
    }
  }
  for (const group of store.groups) {
    const { owner, allowances, members } = group;
    if (allowances.size === 0) continue;
    const fuelEach = [...allowances.values()].reduce((sum, fuel) => sum + fuel);
    const spentSoFar = spent.get(owner) ?? 0;
    const affordable = Math.floor(Math.max(0, owner.limits.carrierFuel - spentSoFar) / fuelEach);
    group.funded = Math.min(members.count, affordable);
    owner.unfundedCarriers += members.count - group.funded;
    spent.set(owner, spentSoFar + group.funded * fuelEach);
    for (const [provider, fuel] of allowances) provider.fuelBudget += group.funded * fuel;
  }
}
