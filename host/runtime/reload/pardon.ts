import type { Mod } from "../../../kernel/mod/mod.ts";
import { cleanStanding } from "../../../kernel/mod/standing.ts";

/**
 * Lifts a suspension and forgets the old code's faults. Quarantines stay, since they are about other
 * mods' data. The result takes the pardon back.
 */
export function pardon(mod: Mod): () => void {
  const { standing, fuelPeak } = mod;
  mod.standing = { ...cleanStanding(), quarantines: standing.quarantines };
  mod.fuelPeak = 0;
  return () => Object.assign(mod, { standing, fuelPeak });
}
