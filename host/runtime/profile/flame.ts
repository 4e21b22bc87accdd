// A tree of source functions, each with the fuel that it used there.
import type { SourceFunction } from "./source-functions.ts";

export class Flame {
  readonly source: SourceFunction;
  readonly children = new Map<SourceFunction, Flame>();
  selfFuel = 0;

  constructor(source: SourceFunction) {
    this.source = source;
  }

  /** A function within itself is no new level. */
  within(source: SourceFunction): Flame {
    if (source === this.source) return this;
    const child = this.children.get(source) ?? new Flame(source);
    this.children.set(source, child);
    return child;
  }
}

export interface FlameEdge {
  flame: Flame;
  isOpening: boolean;
  /** The fuel of everything before this edge. */
  at: number;
}

/** Left to right. It keeps its own stack, because a mod's calls may nest deeper than ours can. */
export function* edgesOf(flames: readonly Flame[]): Generator<FlameEdge> {
  const pending = flames.toReversed().map((flame) => ({ flame, isOpening: true }));
  let at = 0;
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { flame, isOpening } = next;
    yield { flame, isOpening, at };
    if (!isOpening) continue;
    at += flame.selfFuel;
    pending.push({ flame, isOpening: false });
    for (const child of [...flame.children.values()].reverse()) {
      pending.push({ flame: child, isOpening: true });
    }
  }
}

export interface FunctionFuel extends SourceFunction {
  selfFuel: number;
  /** With all that it calls. Recursion is counted once. */
  totalFuel: number;
}

/** Every function in the flames, the one with most fuel of its own first. */
export function fuelByFunction(flames: readonly Flame[]): FunctionFuel[] {
  const tallies = new Map<SourceFunction, { row: FunctionFuel; depth: number }>();
  for (const { flame, isOpening, at } of edgesOf(flames)) {
    const tally = tallies.get(flame.source) ?? {
      row: { ...flame.source, selfFuel: 0, totalFuel: 0 },
      depth: 0,
    };
    tallies.set(flame.source, tally);
    if (isOpening) {
      tally.row.selfFuel += flame.selfFuel;
      if (tally.depth++ === 0) tally.row.totalFuel -= at;
    } else if (--tally.depth === 0) tally.row.totalFuel += at;
  }
  return [...tallies.values()]
    .map(({ row }) => row)
    .filter(({ totalFuel }) => totalFuel > 0)
    .sort((a, b) => b.selfFuel - a.selfFuel || b.totalFuel - a.totalFuel);
}
