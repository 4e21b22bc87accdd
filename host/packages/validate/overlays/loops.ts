// Connections that keep each other firing every tick.
import type { Connection } from "../../../../kernel/formats/documents.ts";
import { own } from "../../documents/pointer.ts";
import type { ClassTable } from "../classes/class-table.ts";
import { describeCycle, findCycles } from "../cycles.ts";
import type { View } from "../view.ts";
import type { NameIndex } from "./name-index.ts";
import type { Instance } from "./scene.ts";

interface Wire {
  source: Instance;
  conn: View<Connection>;
}

/** A wire, or `TARGET INPUT`: a delivery, which all wires to one wildcard share. */
type Node = Wire | string;

/** Wildcards can make the graph vast. A loop is legal, so the search may give up. */
const MAX_DELIVERIES_FOLLOWED = 1_000_000;

export function isEndless({ delay = 0, times = -1 }: Partial<Connection>): boolean {
  return delay === 0 && times === -1;
}

/** Checks the instances of one scope. */
export function checkLoops(
  instances: readonly Instance[],
  names: NameIndex,
  classes: ClassTable,
): void {
  const wiresFrom = new Map<string, Wire[]>();
  for (const source of instances) {
    const conns = source.conns.filter((conn) => conn.isSound() && isEndless(conn.value));
    if (conns.length > 0) {
      wiresFrom.set(
        source.iid,
        conns.map((conn) => ({ source, conn })),
      );
    }
  }

  let followed = 0;
  function* next(node: Node): Iterable<Node> {
    if (typeof node !== "string") {
      const { target, input } = node.conn.value;
      yield `${target === "!self" ? node.source.iid : target} ${input}`;
      return;
    }
    if (followed > MAX_DELIVERIES_FOLLOWED) return;
    const [target, input] = node.split(" ");
    const reached = target.includes("#") ? [target] : names.matching(target).map(({ iid }) => iid);
    for (const iid of reached) {
      const wires = wiresFrom.get(iid) ?? [];
      followed += 1 + wires.length;
      const fired = own(classes.get(wires[0]?.source.classId)?.value.io?.fires, input);
      if (fired) yield* wires.filter(({ conn }) => fired.includes(conn.value.output ?? ""));
    }
  }

  for (const cycle of findCycles<Node>([...wiresFrom.values()].flat(), next)) {
    const wires = cycle.filter((node) => typeof node !== "string");
    const path = describeCycle(wires.map(({ source }) => source.iid));
    wires[0].conn.warn(
      "",
      "zero-delay-loop",
      `this loop has no delay, so once started it fires every tick: ${path}. ` +
        'Give a connection a "delay" or "times".',
    );
  }
}
