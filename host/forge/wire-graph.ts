// What each wire reaches, as far as that is known before it fires.
import type { Connection } from "../../kernel/formats/documents.ts";
import { isSame } from "../../kernel/formats/same-json.ts";
import { own } from "../packages/documents/pointer.ts";
import { type Arrival, Arrivals } from "./arrivals.ts";
import type { ClassListing, ThingView } from "./protocol.ts";
import { nodesInCycles } from "./tangles.ts";
import { ThingIndex } from "./thing-index.ts";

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

/** What an update did to the wires, by the instance ids of their sources. */
export interface Rewiring {
  /** Their wires are new, are gone or reach other things. */
  rerouted: Set<string>;
  /** One of their wires has joined or left a loop. */
  relooped: Set<string>;
}

type Step = Wire | Arrival;

/** More than anyone could tell apart, and few enough that a heap of them is quick to list. */
const MAX_CALLERS = 64;

export function isActivator(target: string): boolean {
  return target === "!activator" || target === "!player";
}

function isEndless({ conn: { delay = 0, times = -1 } }: Wire): boolean {
  return delay === 0 && times === -1;
}

/** All of a thing that a loop can depend on. */
function wiringOf(thing: ThingView | undefined): unknown {
  return thing && [thing.class, thing.scope, thing.name, thing.conns];
}

function haveSameIds(some: readonly ThingView[], others: readonly ThingView[]): boolean {
  return some.length === others.length && some.every(({ iid }, at) => iid === others[at].iid);
}

export class WireGraph {
  readonly #classes: Classes;
  /** The inputs that some class takes from a stranger. */
  readonly #publicInputs: Set<string>;
  readonly #things = new ThingIndex();
  readonly #arrivals = new Arrivals();
  /** By source. */
  readonly #from = new Map<string, Wire[]>();

  constructor(things: ReadonlyMap<string, ThingView>, classes: Classes) {
    this.#classes = classes;
    this.#publicInputs = new Set([...classes.values()].flatMap(({ io }) => io.public ?? []));
    this.update([...things.values()], []);
  }

  get wires(): Wire[] {
    return [...this.#things.all].flatMap(({ iid }) => this.from(iid));
  }

  from(iid: string): readonly Wire[] {
    return this.#from.get(iid) ?? [];
  }

  /** In the order of `wires`. */
  into(iid: string): Wire[] {
    const rankOf = ({ source }: Wire): number => this.#things.rankOf(source.iid);
    const wires = [...this.#arrivals.at(iid)].flatMap((arrival) => [...arrival.wires]);
    return wires.sort((a, b) => rankOf(a) - rankOf(b) || a.index - b.index);
  }

  /** What an id, a name, a wildcard or `!self` stands for in a wire from `source`. */
  matches(source: ThingView, target: string): ThingView[] {
    return target === "!self" ? [source] : this.#things.matches(source.scope, target);
  }

  /**
   * Takes in things that are new or have changed, and the ids of any that have gone. It reads only
   * their own wires, those that reach them, and whatever follows from these with no delay.
   */
  update(changed: readonly ThingView[], gone: readonly string[]): Rewiring {
    const rerouted = new Set([...gone, ...changed.map(({ iid }) => iid)]);
    const keepsLoops =
      gone.length === 0 &&
      changed.every((thing) => isSame(wiringOf(thing), wiringOf(this.#things.get(thing.iid))));
    for (const iid of gone) {
      this.#unplug(iid);
      this.#things.delete(iid);
    }
    for (const thing of changed) this.#arrivals.doubt(thing);
    const made = changed.flatMap((thing) => this.#plugIn(thing, keepsLoops));

    const { touched, lookedUp } = this.#arrivals.settle(({ scope, target, input }) =>
      this.#things.matches(scope, target).filter((thing) => this.#takes(thing, input)),
    );
    for (const wire of made) this.#aim(wire);
    for (const [{ things, wires }, before] of lookedUp) {
      const isRerouted = !haveSameIds(things, before);
      for (const wire of wires) {
        this.#aim(wire);
        if (isRerouted) rerouted.add(wire.source.iid);
      }
    }
    for (const wire of this.#wiresBackFrom(touched)) {
      this.#aim(wire);
      rerouted.add(wire.source.iid);
    }
    const relooped = this.#markLoops(keepsLoops ? [] : [...made.filter(isEndless), ...touched]);
    return { rerouted, relooped };
  }

  #unplug(iid: string): void {
    const thing = this.#things.get(iid);
    if (thing) this.#arrivals.doubt(thing);
    for (const wire of this.from(iid)) this.#arrivals.leave(wire);
    this.#from.delete(iid);
  }

  /** In place of any earlier state of it. Its wires have yet to be aimed. */
  #plugIn(source: ThingView, keepsLoops: boolean): Wire[] {
    const earlier = this.from(source.iid);
    this.#unplug(source.iid);
    this.#things.set(source);
    const wires = (source.conns ?? []).map((conn, index): Wire => {
      const flaw = keepsLoops ? earlier[index].flaw : undefined;
      return { source, index, conn, targets: [], flaw };
    });
    for (const wire of wires) this.#arrivals.join(wire);
    this.#from.set(source.iid, wires);
    return wires;
  }

  #takes(thing: ThingView, input: string): boolean {
    return own(this.#classes.get(thing.class)?.io.inputs, input) !== undefined;
  }

  /** Sets its targets, and whether it dangles. */
  #aim(wire: Wire): void {
    const { target, input } = wire.conn;
    const arrival = this.#arrivals.of(wire);
    wire.targets = target === "!caller" ? this.#callersOf(wire) : (arrival?.things ?? []);
    const dangles = arrival
      ? arrival.things.length === 0
      : isActivator(target) && !this.#publicInputs.has(input);
    if (dangles) wire.flaw = "dangling";
    else if (wire.flaw === "dangling") wire.flaw = undefined;
  }

  /** The `!caller` wires of all that these reach. */
  #wiresBackFrom(arrivals: Iterable<Arrival>): Wire[] {
    const reached = new Set<string>();
    for (const { things } of arrivals) for (const { iid } of things) reached.add(iid);
    return [...reached].flatMap((iid) =>
      this.from(iid).filter(({ conn }) => conn.target === "!caller"),
    );
  }

  #callersOf({ source, conn }: Wire): ThingView[] {
    const callers = new Set<ThingView>();
    let unread = MAX_CALLERS * MAX_CALLERS;
    for (const { wires } of this.#arrivals.at(source.iid)) {
      for (const { source: caller } of wires) {
        if (this.#takes(caller, conn.input)) callers.add(caller);
        if (callers.size === MAX_CALLERS || --unread === 0) return [...callers];
      }
    }
    return [...callers];
  }

  /**
   * A loop that has been made or broken runs on from where that was done, so nothing else is read.
   * Gives the sources of the wires that it has marked or cleared.
   */
  #markLoops(starts: Step[]): Set<string> {
    const seen: Wire[] = [];
    const looping = nodesInCycles(starts, (step) => {
      if ("conn" in step) seen.push(step);
      return this.#after(step);
    });
    const relooped = new Set<string>();
    for (const wire of seen) {
      if (looping.has(wire) === (wire.flaw === "loop")) continue;
      wire.flaw = looping.has(wire) ? "loop" : undefined;
      relooped.add(wire.source.iid);
    }
    return relooped;
  }

  /** What follows at once, and every time. */
  #after(step: Step): Step[] {
    if ("conn" in step) {
      const arrival = this.#arrivals.of(step);
      return arrival ? [arrival] : [];
    }
    const next: Wire[] = [];
    for (const thing of step.things) {
      const fired = own(this.#classes.get(thing.class)?.io.fires, step.input) ?? [];
      for (const wire of this.from(thing.iid)) {
        if (isEndless(wire) && fired.includes(wire.conn.output)) next.push(wire);
      }
    }
    return next;
  }
}
