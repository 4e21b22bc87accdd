import { withCommas } from "../formats/figures.ts";
import type { FaultKind, ModFault } from "./fault.ts";
import type { Mod } from "./mod.ts";

/** One fault and its repeats. */
export interface FaultReport {
  kind: FaultKind;
  /** When it first happened. */
  tick: number;
  count: number;
  /** The mod whose entities or events caused it, if that was another. */
  blamed?: string;
  /** The message. A line may quote the mod's own text, line breaks included. */
  lines: string[];
  /** Equal for repeats of one fault. */
  signature: string;
}

export interface FaultSite {
  tick: number;
  /** The system's id; absent in start-up code. */
  system?: string;
  isMigration?: boolean;
  /** A `warm` system's, which is its own. */
  fuelLimit?: number;
  blamed?: string;
}

const WHAT_HAPPENED: Record<FaultKind, string> = {
  fuel: "ran out of fuel",
  memory: "ran out of memory",
  stack: "overflowed its stack",
  trap: "trapped",
  abort: "aborted",
  denied: "was denied",
  invalid: "gave an invalid value",
  time: "was too slow",
};

function detailOf(mod: Mod, fault: ModFault, site: FaultSite): string {
  if (fault.kind === "memory") return ` (limit ${mod.limits.memMB} MB).`;
  if (fault.kind !== "fuel") return `: ${fault.message}`;
  const isInTick = site.system && !site.isMigration;
  const limit = site.fuelLimit ?? (isInTick ? mod.fuelBudget : mod.limits.fuelToStart);
  return ` (limit ${withCommas(limit)}).`;
}

function adviceOn(mod: Mod, fault: ModFault, site: FaultSite): string {
  if (site.blamed) {
    return `This happens only with data from ${site.blamed}, so ${mod.id} will not see that mod's entities or events for a while.`;
  }
  if (site.isMigration) {
    return `Its changes were dropped, and its data is still that of version ${mod.dataVersion}.`;
  }
  const outcome = site.system ? "Its changes this tick were dropped." : "It was not started.";
  if (fault.kind === "memory") return `${outcome} Raise wasm.memMB in mod.json, or keep less.`;
  if (fault.kind !== "fuel") return outcome;
  if (!site.system) return `${outcome} Do less in top-level code.`;
  if (site.fuelLimit) return `${outcome} Cache less in it.`;
  return `${outcome} Raise wasm.fuelPerTick in mod.json, or do less each tick.`;
}

export function reportFault(mod: Mod, fault: ModFault, site: FaultSite): FaultReport {
  const { tick, system, blamed } = site;
  const where = system ? `system "${system.slice(system.indexOf("/") + 1)}"` : "start-up code";
  const headline = `${mod.id} ${WHAT_HAPPENED[fault.kind]} in ${where} at tick ${tick}`;
  // Fuel runs out wherever it happens to, and a detail may quote a value that changes.
  const cause = fault.kind === "fuel" ? "" : (fault.trace[0] ?? fault.message);
  return {
    kind: fault.kind,
    tick,
    count: 1,
    ...(blamed ? { blamed } : {}),
    lines: [
      headline + detailOf(mod, fault, site),
      ...fault.trace.map((frame) => `  at ${frame}`),
      adviceOn(mod, fault, site),
    ],
    signature: JSON.stringify([fault.kind, system, blamed, cause]),
  };
}

export function reportSlowness(mod: Mod, tick: number): FaultReport {
  const lines = [
    `${mod.id} ${WHAT_HAPPENED.time}, tick after tick, and was suspended at tick ${tick}.`,
    "It stayed within its fuel, but scattered memory access costs far more time than fuel.",
  ];
  return { kind: "time", tick, count: 1, lines, signature: "time" };
}
