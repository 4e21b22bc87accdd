// What each wire reaches, as far as that is known before it fires.

import { addTo } from "../../kernel/collections/lists-by-key.ts";
import type { Connection } from "../../kernel/formats/documents.ts";
import { NameIndex } from "../../kernel/io/name-index.ts";
import { own } from "../packages/documents/pointer.ts";
import type { ClassListing, ThingView } from "./protocol.ts";
import { nodesInCycles } from "./tangles.ts";

export type Classes = ReadonlyMap<string, ClassListing>;

export interface Wire {
  source: ThingView;
  /** Its place in the source's `conns`. */
  index: number;
  conn: Connection;
  /** Those that have its input. For `!caller`, those that it could be; for `!activator`, none. */
  targets: readonly ThingView[];
  /** It reaches nothing, or it is part of a loop with no delay. */
  flaw?: "dangling" | "loop";
}

/** An input's arrival at a target. All the wires to one wildcard share it. */
interface Arrival {
  input: string;
  targets: ThingView[];
  wires: Wire[];
}

/** More than anyone could tell apart, and few enough that a heap of them is quick to list. */
const MAX_CALLERS = 64;

export function isActivator(target: string): boolean {
  return target === "!activator" || target === "!player";
}

function isEndless({ conn: { delay = 0, times = -1 } }: Wire): boolean {
  return delay === 0 && times === -1;
}

export class WireGraph {
  readonly wires: Wire[] = [];
  readonly #things: ReadonlyMap<string, ThingView>;
  readonly #classes: Classes;
  readonly #from = new Map<string, Wire[]>();
  readonly #arrivalsAt = new Map<string, Arrival[]>();
  readonly #arrivalOf = new Map<Wire, Arrival>();
  /** By scope. An index's `entity` is a position in `#named`, counted from 1. */
  readonly #names = new Map<string, NameIndex>();
  readonly #named: ThingView[] = [];

  constructor(things: ReadonlyMap<string, ThingView>, classes: Classes) {
    this.#things = things;
    this.#classes = classes;
    for (const thing of things.values()) this.#add(thing);
    this.#findTargets();
    this.#findRelatives();
    for (const node of nodesInCycles<Wire | Arrival>(this.wires.filter(isEndless), (one) =>
      this.#after(one),
    )) {
      if ("conn" in node) node.flaw = "loop";
    }
  }

  from(iid: string): readonly Wire[] {
    return this.#from.get(iid) ?? [];
  }

  into(iid: string): Wire[] {
    return (this.#arrivalsAt.get(iid) ?? []).flatMap(({ wires }) => wires);
  }

  /** What an id, a name, a wildcard or `!self` stands for in a wire from `source`. */
  matches(source: ThingView, target: string): ThingView[] {
    if (target === "!self") return [source];
    if (target.includes("#")) {
      const thing = this.#things.get(target);
      return thing?.scope === source.scope ? [thing] : [];
    }
    const names = this.#names.get(source.scope);
    const found: ThingView[] = [];
    for (let match = names?.next(target); match; match = names?.next(target, match))
      found.push(this.#named[match.entity - 1]);
    return found;
  }

  #add(source: ThingView): void {
    const { iid, name, scope, conns = [] } = source;
    if (name !== undefined) {
      const names = this.#names.get(scope) ?? new NameIndex();
      names.add({ name, entity: this.#named.push(source) });
      this.#names.set(scope, names);
    }
    for (const [index, conn] of conns.entries()) {
      const wire = { source, index, conn, targets: [] };
      this.wires.push(wire);
      addTo(this.#from, iid, wire);
    }
  }

  #takes(thing: ThingView, input: string): boolean {
    return own(this.#classes.get(thing.class)?.io.inputs, input) !== undefined;
  }

  #findTargets(): void {
    const arrivals = new Map<string, Arrival>();
    for (const wire of this.wires) {
      const { source, conn } = wire;
      const { input } = conn;
      const target = conn.target === "!self" ? source.iid : conn.target;
      if (target.startsWith("!")) continue;
      const key = `${source.scope} ${target} ${input}`;
      let arrival = arrivals.get(key);
      if (!arrival) {
        const targets = this.matches(source, target).filter((one) => this.#takes(one, input));
        arrival = { input, targets, wires: [] };
        arrivals.set(key, arrival);
        for (const { iid } of targets) addTo(this.#arrivalsAt, iid, arrival);
      }
      arrival.wires.push(wire);
      this.#arrivalOf.set(wire, arrival);
      wire.targets = arrival.targets;
      if (arrival.targets.length === 0) wire.flaw = "dangling";
    }
  }

  #findRelatives(): void {
    const open = new Set([...this.#classes.values()].flatMap(({ io }) => io.public ?? []));
    for (const wire of this.wires) {
      const { target, input } = wire.conn;
      if (isActivator(target) && !open.has(input)) wire.flaw = "dangling";
      if (target !== "!caller") continue;
      const arrivals = this.#arrivalsAt.get(wire.source.iid) ?? [];
      const wires = arrivals
        .slice(0, MAX_CALLERS)
        .flatMap((one) => one.wires.slice(0, MAX_CALLERS));
      const callers = [...new Set(wires.map(({ source }) => source))];
      wire.targets = callers.filter((one) => this.#takes(one, input)).slice(0, MAX_CALLERS);
    }
  }

  /** What follows at once, and every time. */
  *#after(node: Wire | Arrival): Iterable<Wire | Arrival> {
    if ("conn" in node) {
      const arrival = this.#arrivalOf.get(node);
      if (arrival) yield arrival;
      return;
    }
    for (const thing of node.targets) {
      const fired = own(this.#classes.get(thing.class)?.io.fires, node.input);
      if (!fired) continue;
      yield* this.from(thing.iid).filter(
        (one) => isEndless(one) && fired.includes(one.conn.output),
      );
    }
  }
}
