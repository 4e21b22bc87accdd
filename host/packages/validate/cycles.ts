import { quote } from "../documents/quote.ts";

const MAX_CYCLES = 100;
const MAX_SHOWN = 8;

/**
 * Cycles in a graph, each as the nodes along it. If there is any, at least one is found, and a
 * tangle gives few. The walk is linear and uses no recursion.
 */
export function findCycles<Node>(
  nodes: Iterable<Node>,
  next: (node: Node) => Iterable<Node>,
): Node[][] {
  const cycles: Node[][] = [];
  const inCycle = new Set<Node>();
  const finished = new Set<Node>();
  const depths = new Map<Node, number>();
  const path: Node[] = [];
  const pending: Iterator<Node>[] = [nodes[Symbol.iterator]()];

  while (pending.length > 0 && cycles.length < MAX_CYCLES) {
    const step = pending[pending.length - 1].next();
    if (step.done) {
      pending.pop();
      finished.add(path.pop() as Node);
      continue;
    }
    const node = step.value;
    if (finished.has(node)) continue;
    const depth = depths.get(node);
    if (depth === undefined) {
      depths.set(node, path.length);
      path.push(node);
      pending.push(next(node)[Symbol.iterator]());
    } else if (!inCycle.has(node) && !inCycle.has(path[path.length - 1])) {
      cycles.push(path.slice(depth));
      for (const member of cycles[cycles.length - 1]) inCycle.add(member);
    }
  }
  return cycles;
}

/** `"a" -> "b" -> "a"` */
export function describeCycle(ids: readonly string[]): string {
  const shown = ids.slice(0, MAX_SHOWN).map(quote);
  if (ids.length > MAX_SHOWN) shown.push(`${ids.length - MAX_SHOWN} more`);
  return [...shown, quote(ids[0])].join(" -> ");
}
