// How mods have fared in instances counts in what is said of the world.
import type { Mod } from "../../../kernel/mod/mod.ts";
import { recordFault } from "../../../kernel/mod/standing.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { ModReport } from "../mod-report.ts";
import type { World } from "../world.ts";

function merged(whole: ModReport, part: ModReport, instance: number): ModReport {
  const isStoppedThere = part.status === "suspended" && whole.status === "running";
  const limited = [...(isStoppedThere ? ["it is suspended."] : []), ...part.limited];
  return {
    ...whole,
    fuelPeak: Math.max(whole.fuelPeak, part.fuelPeak),
    memoryBytes: Math.max(whole.memoryBytes, part.memoryBytes),
    faults: [...whole.faults, ...part.faults],
    limited: [...whole.limited, ...limited.map((text) => `in instance ${instance}, ${text}`)],
  };
}

/** A mod's status is that of the shared world. Its peaks are the highest in any one kernel. */
export function withInstances({ shared, instances, modSet }: World): ModReport[] {
  let reports = shared.mods(modSet);
  for (const [instance, realm] of instances) {
    const parts = realm.mods(modSet);
    reports = reports.map((whole, index) => merged(whole, parts[index], instance));
  }
  return reports;
}

function keepRecord(mod: Mod, { standing, fuelPeak }: Mod): void {
  mod.fuelPeak = Math.max(mod.fuelPeak, fuelPeak);
  for (const fault of standing.faults) {
    const earlier = mod.standing.faults.find(({ signature }) => signature === fault.signature);
    if (earlier) earlier.count += fault.count;
    else recordFault(mod.standing, fault);
  }
}

/** For an instance that is closing. Its faults stay on record, but count towards no suspension. */
export function keepRecords(shared: WorldState, instance: WorldState): void {
  for (const mod of shared.mods.items) {
    // Each kernel has its own list of builders.
    const there = instance.mods.find(mod.id);
    if (there) keepRecord(mod, there);
  }
}
