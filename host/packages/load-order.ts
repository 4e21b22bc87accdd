import { findRing } from "../../kernel/collections/ring.ts";
import { byCodeUnit, CORE_MOD } from "../../kernel/formats/names.ts";

export interface Orderable {
  id: string;
  depends?: Record<string, string>;
  optional?: Record<string, string>;
  loadAfter?: string[];
}

export interface LoadOrder {
  order: string[];
  /**
   * Each is a ring of mods that ask to load after the next, the first repeated at the end. The
   * first mod's wish was dropped.
   */
  brokenCycles: string[][];
  /** A ring of `depends`, in the same form. If there is one, `order` is incomplete. */
  dependsCycle?: string[];
}

/** For each mod not yet placed, those it waits for, and whether each is one of its `depends`. */
type Waiting = Map<string, Map<string, boolean>>;

function waitsOf(mods: readonly Orderable[]): Waiting {
  const sorted = mods.toSorted((a, b) => byCodeUnit(a.id, b.id));
  const waiting: Waiting = new Map(sorted.map(({ id }) => [id, new Map()]));
  for (const { id, depends = {}, optional = {}, loadAfter = [] } of sorted) {
    const earlier = [...Object.keys(depends), ...Object.keys(optional), ...loadAfter];
    for (const other of earlier.sort(byCodeUnit)) {
      if (waiting.has(other)) waiting.get(id)?.set(other, Object.hasOwn(depends, other));
    }
  }
  return waiting;
}

function closeRingAt(ring: string[], first: string): string[] {
  const start = ring.indexOf(first);
  return [...ring.slice(start), ...ring.slice(0, start), first];
}

function firstReady(waiting: Waiting): string | undefined {
  if (waiting.has(CORE_MOD)) return CORE_MOD;
  for (const [id, earlier] of waiting) if (earlier.size === 0) return id;
  return undefined;
}

/**
 * `core`, then each mod after those it names, with ties by id. In a cycle, the lowest id whose
 * link is only `optional` or `loadAfter` gives that link up.
 */
export function loadOrder(mods: readonly Orderable[]): LoadOrder {
  const waiting = waitsOf(mods);
  const order: string[] = [];
  // One for each mod, however many links it gives up.
  const broken = new Map<string, string[]>();
  while (waiting.size > 0) {
    const ready = firstReady(waiting);
    if (ready !== undefined) {
      order.push(ready);
      waiting.delete(ready);
      for (const earlier of waiting.values()) earlier.delete(ready);
      continue;
    }
    const ring = findRing(waiting);
    const yielding = ring.filter((id, at) => !waiting.get(id)?.get(ring[(at + 1) % ring.length]));
    const [lowest] = (yielding.length > 0 ? yielding : ring).toSorted(byCodeUnit);
    const cycle = closeRingAt(ring, lowest);
    if (yielding.length === 0) return { order, brokenCycles: [], dependsCycle: cycle };
    waiting.get(lowest)?.delete(cycle[1]);
    if (!broken.has(lowest)) broken.set(lowest, cycle);
  }
  return { order, brokenCycles: [...broken.values()] };
}
