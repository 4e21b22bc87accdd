// Interleaved timing: every contender runs once per round, so drift and noise hit all alike.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

export type Contenders = Record<string, () => unknown>;

export interface Report {
  title: string;
  /** Printed as a table. */
  rows: Record<string, string | number>[];
  ratios?: Record<string, number>;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 2)];
}

export function geometricMean(values: number[]): number {
  return values.reduce((product, value) => product * value, 1) ** (1 / values.length);
}

/** The lesser of elapsed time, which other processes add to, and CPU time, which the collector's threads do. */
export function millisecondsOf(action: () => unknown): number {
  const before = process.cpuUsage();
  const startedMs = performance.now();
  action();
  const elapsedMs = performance.now() - startedMs;
  const { user, system } = process.cpuUsage(before);
  return Math.min(elapsedMs, (user + system) / 1000);
}

/** The median milliseconds of one call to each contender. */
export function interleave(contenders: Contenders, { rounds = 21, warmUp = 5 } = {}) {
  const samples = new Map(Object.keys(contenders).map((name) => [name, [] as number[]]));
  for (let round = -warmUp; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      const started = performance.now();
      run();
      const elapsedMs = performance.now() - started;
      if (round >= 0) samples.get(name)?.push(elapsedMs);
    }
  }
  return Object.fromEntries([...samples].map(([name, times]) => [name, median(times)]));
}

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

/** `external` counts WebAssembly's memories. */
export function heldMB(): number {
  collect();
  collect();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1e6;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

/** Does its work once, and says how many milliseconds that took. */
export type Turn = () => number | Promise<number>;

/** A turn that gives the mean time of `times` calls. */
export function timed(action: () => unknown, times = 1): Turn {
  return () => {
    const startedMs = performance.now();
    for (let done = 0; done < times; done++) action();
    return (performance.now() - startedMs) / times;
  };
}

/** As `timed`, waiting for each call before the next. */
export function timedAsync(action: () => Promise<unknown>, times = 1): Turn {
  return async () => {
    const startedMs = performance.now();
    for (let done = 0; done < times; done++) await action();
    return (performance.now() - startedMs) / times;
  };
}

/** As `interleave`, for contenders that time themselves: in another process, or across promises. */
export async function takeTurns(turns: Record<string, Turn>, { rounds = 21, warmUp = 5 } = {}) {
  const samples = Object.entries(turns).map(([name, turn]) => ({ name, turn, ms: [] as number[] }));
  for (let round = -warmUp; round < rounds; round++) {
    for (const { turn, ms } of samples) {
      const tookMs = await turn();
      if (round >= 0) ms.push(tookMs);
    }
  }
  return Object.fromEntries(samples.map(({ name, ms }) => [name, median(ms)]));
}
