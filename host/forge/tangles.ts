interface Visit<Node> {
  node: Node;
  order: number;
  /** The earliest visit, still open, that can be reached from it. */
  lowest: number;
  ahead: Iterator<Node>;
  isOpen: boolean;
}

/**
 * Every node that lies on a cycle of two or more, by Tarjan's method without recursion. The
 * validator names a few cycles; the forge must colour all that is in any.
 */
export function nodesInCycles<Node>(
  starts: Iterable<Node>,
  next: (node: Node) => Iterable<Node>,
): Set<Node> {
  const inCycles = new Set<Node>();
  const visits = new Map<Node, Visit<Node>>();
  const open: Visit<Node>[] = [];
  const path: Visit<Node>[] = [];

  function enter(node: Node): void {
    const order = visits.size;
    const ahead = next(node)[Symbol.iterator]();
    const visit = { node, order, lowest: order, ahead, isOpen: true };
    visits.set(node, visit);
    open.push(visit);
    path.push(visit);
  }

  function leave(visit: Visit<Node>): void {
    path.pop();
    const before = path.at(-1);
    if (before) before.lowest = Math.min(before.lowest, visit.lowest);
    if (visit.lowest < visit.order) return;
    const tangle = open.splice(open.lastIndexOf(visit));
    for (const member of tangle) {
      member.isOpen = false;
      if (tangle.length > 1) inCycles.add(member.node);
    }
  }

  for (const start of starts) {
    if (!visits.has(start)) enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const step = visit.ahead.next();
      const known = step.done ? undefined : visits.get(step.value);
      if (step.done) leave(visit);
      else if (!known) enter(step.value);
      else if (known.isOpen) visit.lowest = Math.min(visit.lowest, known.order);
    }
  }
  return inCycles;
}
