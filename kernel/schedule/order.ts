import { findRing } from "../collections/ring.ts";
import type { SystemDocument } from "../formats/documents.ts";
import { byCodeUnit } from "../formats/names.ts";

/**
 * The first two are outside the tick. `migrate` runs once, when a save is opened by another version
 * of its mod, and `warm` before each fresh instance's first call.
 */
export const PHASES = [
  "migrate",
  "warm",
  "input",
  "environment",
  "systems",
  "physics",
  "post",
] as const;

export interface SystemOrder {
  /** The systems that can be ordered, in running order. */
  order: SystemDocument[];
  /** Ids along a cycle, the first repeated at the end; each must run after the next. */
  cycle?: string[];
}

/** For each system, those in the same phase that must run before it. Absent systems are ignored. */
function predecessorsOf(systems: readonly SystemDocument[]): Map<string, Set<string>> {
  const predecessors = new Map(systems.map(({ id }) => [id, new Set<string>()]));
  for (const { id, after = [], before = [] } of systems) {
    for (const earlier of after) if (predecessors.has(earlier)) predecessors.get(id)?.add(earlier);
    for (const later of before) predecessors.get(later)?.add(id);
  }
  return predecessors;
}

function orderPhase(systems: SystemDocument[]): SystemOrder {
  const byId = new Map(systems.map((system) => [system.id, system]));
  const waiting = predecessorsOf(systems);
  const successors = new Map<string, string[]>(systems.map(({ id }) => [id, []]));
  for (const [id, earlier] of waiting) for (const other of earlier) successors.get(other)?.push(id);

  const order: SystemDocument[] = [];
  // Descending, so that the lowest id is popped first.
  const ready = systems.filter(({ id }) => waiting.get(id)?.size === 0).reverse();
  for (let system = ready.pop(); system; system = ready.pop()) {
    order.push(system);
    waiting.delete(system.id);
    for (const id of successors.get(system.id) ?? []) {
      const earlier = waiting.get(id);
      earlier?.delete(system.id);
      if (earlier?.size !== 0) continue;
      const position = ready.findLastIndex((other) => other.id > id) + 1;
      ready.splice(position, 0, byId.get(id) as SystemDocument);
    }
  }
  if (waiting.size === 0) return { order };
  const ring = findRing(waiting);
  return { order, cycle: [...ring, ring[0]] };
}

/** Phase, then `after` and `before`, then id. */
export function orderSystems(systems: readonly SystemDocument[]): SystemOrder {
  const sorted = systems.toSorted((a, b) => byCodeUnit(a.id, b.id));
  const phases = PHASES.map((phase) => orderPhase(sorted.filter((one) => one.phase === phase)));
  return {
    order: phases.flatMap(({ order }) => order),
    cycle: phases.find(({ cycle }) => cycle)?.cycle,
  };
}
