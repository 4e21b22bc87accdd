// A fresh instance has lost its caches, and one tick's fuel may not refill them. So a mod can have a
// `warm` system, which runs first, on fuel of its own, and keeps nothing but what it leaves in memory.
import type { Mod } from "../mod/mod.ts";

/** What is cached grows with a provider's carriers, so each brings this many ticks of its allowance. */
const ALLOWANCE_TICKS = 10;

export function fuelToWarm({ limits, fuelBudget }: Mod): number {
  return limits.fuelToStart + ALLOWANCE_TICKS * (fuelBudget - limits.fuelPerTick);
}
