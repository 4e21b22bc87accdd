// Wires that send one input to one target share their list of matches, so that a thousand wires to a
// wildcard cost no more to look up than one.
import type { ThingView } from "./protocol.ts";
import { targetsMatching } from "./thing-index.ts";
import type { Wire } from "./wire-graph.ts";

export interface Arrival {
  scope: string;
  target: string;
  input: string;
  /** The matches that have the input. */
  things: readonly ThingView[];
  wires: Set<Wire>;
}

export interface Settled {
  /** Those that have gained or lost a wire, or were looked up again. */
  touched: Set<Arrival>;
  /** Those that were looked up again, each with what it had reached before. */
  lookedUp: Map<Arrival, readonly ThingView[]>;
}

export class Arrivals {
  /** By scope and target: one for each input. */
  readonly #byTarget = new Map<string, Arrival[]>();
  /** By the instance id of each thing that they reach. */
  readonly #at = new Map<string, Set<Arrival>>();
  readonly #ofWire = new Map<Wire, Arrival>();
  #touched = new Set<Arrival>();
  readonly #stale = new Set<Arrival>();

  of(wire: Wire): Arrival | undefined {
    return this.#ofWire.get(wire);
  }

  at(iid: string): Iterable<Arrival> {
    return this.#at.get(iid) ?? [];
  }

  /** A wire whose target is known only as it fires has none. */
  join(wire: Wire): void {
    const { iid, scope } = wire.source;
    const { input } = wire.conn;
    const target = wire.conn.target === "!self" ? iid : wire.conn.target;
    if (target.startsWith("!")) return;
    const siblings = this.#byTarget.get(`${scope} ${target}`) ?? [];
    let arrival = siblings.find((one) => one.input === input);
    if (!arrival) {
      arrival = { scope, target, input, things: [], wires: new Set() };
      this.#byTarget.set(`${scope} ${target}`, [...siblings, arrival]);
      this.#stale.add(arrival);
    }
    arrival.wires.add(wire);
    this.#ofWire.set(wire, arrival);
    this.#touched.add(arrival);
  }

  leave(wire: Wire): void {
    const arrival = this.#ofWire.get(wire);
    if (!arrival) return;
    arrival.wires.delete(wire);
    this.#ofWire.delete(wire);
    this.#touched.add(arrival);
  }

  /** A thing has come or gone. For one that has changed, call it with each of its two states. */
  doubt(thing: ThingView): void {
    if (this.#byTarget.size === 0) return;
    for (const target of targetsMatching(thing)) {
      for (const arrival of this.#byTarget.get(`${thing.scope} ${target}`) ?? []) {
        this.#stale.add(arrival);
      }
    }
  }

  /** Looks up those that are new or in doubt, and forgets those that no wire has any more. */
  settle(lookUp: (arrival: Arrival) => ThingView[]): Settled {
    const settled: Settled = { touched: this.#touched, lookedUp: new Map() };
    for (const arrival of this.#stale) {
      settled.touched.add(arrival);
      settled.lookedUp.set(arrival, arrival.things);
      this.#unlist(arrival);
      arrival.things = lookUp(arrival);
      for (const { iid } of arrival.things) {
        this.#at.set(iid, (this.#at.get(iid) ?? new Set<Arrival>()).add(arrival));
      }
    }
    for (const arrival of settled.touched) if (arrival.wires.size === 0) this.#forget(arrival);
    this.#stale.clear();
    this.#touched = new Set();
    return settled;
  }

  #unlist(arrival: Arrival): void {
    for (const { iid } of arrival.things) {
      const arrivals = this.#at.get(iid);
      arrivals?.delete(arrival);
      if (arrivals?.size === 0) this.#at.delete(iid);
    }
  }

  #forget(arrival: Arrival): void {
    const key = `${arrival.scope} ${arrival.target}`;
    const siblings = this.#byTarget.get(key)?.filter((one) => one !== arrival) ?? [];
    if (siblings.length > 0) this.#byTarget.set(key, siblings);
    else this.#byTarget.delete(key);
    this.#unlist(arrival);
  }
}
