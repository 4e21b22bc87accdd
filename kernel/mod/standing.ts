import type { FaultReport } from "./fault-report.ts";

const STRIKES_TO_SUSPEND = 3;
const STRIKE_WINDOW_TICKS = 600;
const FIRST_QUARANTINE_TICKS = 600;
export const MAX_DISTINCT_FAULTS = 32;

interface Quarantine {
  mod: string;
  untilTick: number;
  /** Doubles each time, so that finding the same culprit again costs ever less. */
  spanTicks: number;
}

/** A mod's record of faults, and what follows from it. Plain data, so that it can be cloned. */
export interface Standing {
  suspended: boolean;
  faults: FaultReport[];
  /** The ticks of its own recent faults. */
  strikes: number[];
  /** Mods whose data has made it fault. */
  quarantines: Quarantine[];
}

export function cleanStanding(): Standing {
  return { suspended: false, faults: [], strikes: [], quarantines: [] };
}

/** Adds a fault to the record, and says whether it is news rather than a repeat. */
export function recordFault({ faults }: Standing, report: FaultReport): boolean {
  const earlier = faults.find(({ signature }) => signature === report.signature);
  if (earlier) {
    earlier.count++;
    return false;
  }
  // The newest is always kept: it may be the reason for a suspension.
  if (faults.length === MAX_DISTINCT_FAULTS) faults.pop();
  faults.push(report);
  return true;
}

/** Counts a fault against the mod, and says whether it has now earned a suspension. */
export function strike(standing: Standing, tick: number): boolean {
  const recent = standing.strikes.filter((earlier) => tick - earlier < STRIKE_WINDOW_TICKS);
  standing.strikes = [...recent, tick];
  return standing.strikes.length >= STRIKES_TO_SUSPEND;
}

export function quarantine({ quarantines }: Standing, mod: string, tick: number): void {
  const earlier = quarantines.find((entry) => entry.mod === mod);
  const spanTicks = earlier ? earlier.spanTicks * 2 : FIRST_QUARANTINE_TICKS;
  const entry = { mod, untilTick: tick + spanTicks, spanTicks };
  if (earlier) Object.assign(earlier, entry);
  else quarantines.push(entry);
}

export function endsQuarantineAt({ quarantines }: Standing, tick: number): boolean {
  return quarantines.length > 0 && quarantines.some(({ untilTick }) => untilTick === tick);
}

const NOBODY: ReadonlySet<string> = new Set();

/** The mods whose entities, events and field tiles this one is not shown. */
export function quarantinedAt({ quarantines }: Standing, tick: number): ReadonlySet<string> {
  return quarantines.length === 0 ? NOBODY : stillServing(quarantines, tick);
}

function stillServing(quarantines: Quarantine[], tick: number): Set<string> {
  return new Set(quarantines.filter(({ untilTick }) => tick < untilTick).map(({ mod }) => mod));
}
