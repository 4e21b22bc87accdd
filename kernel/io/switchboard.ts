import { addTo } from "../collections/lists-by-key.ts";
import type { Group } from "../entities/group.ts";
import type { RaisedEvent } from "../events/inbox.ts";
import type { Mod } from "../mod/mod.ts";
import type { System } from "../schedule/system.ts";
import { authorOf } from "../sessions/session.ts";
import type { WorldState } from "../state/world-state.ts";
import type { ClassType, EventType } from "../vocabulary/types.ts";
import { type Chain, DeliveryQueue } from "./delivery-queue.ts";
import type { TraceRow } from "./dispatcher.ts";
import { type Instance, modOfScope, scopeOf } from "./instances.ts";
import { Ports, type WiredClass } from "./ports.ts";
import { SIGNAL_EVENT, type Signal, signalIn, signalRecord } from "./signals.ts";
import type { IoValue } from "./values.ts";

export interface Tap {
  onOutput(entity: number, output: string, value: IoValue): void;
  /** `payer` is the mod whose queue it came through. */
  onDelivery(row: TraceRow, payer: Mod): void;
}

/** The sending half of entity I/O: outputs become queued deliveries, and signals for mods' code. */
export class Switchboard {
  /** In load order. */
  readonly queues: DeliveryQueue[] = [];
  readonly signalType: EventType;
  /** Entities from this one on are new since the tick began: their logic has yet to start. */
  firstUnstarted = 0;
  /** For an editor that shows wires at work. It changes nothing. */
  tap: Tap | undefined;
  readonly #state: WorldState;
  readonly #queueOf = new Map<Mod, DeliveryQueue>();
  readonly #classes: Map<string, WiredClass>;
  readonly #ports = new Map<ClassType, Ports>();
  /** By the name of an input or output. */
  readonly #listeners = new Map<string, System[]>();

  constructor(state: WorldState, classes: readonly WiredClass[]) {
    this.#state = state;
    for (const mod of state.mods.items) this.addQueue(mod);
    this.#classes = new Map(classes.map((one) => [one.id, one]));
    this.signalType = state.vocabulary.events.named(SIGNAL_EVENT);
  }

  addQueue(mod: Mod): void {
    const queue = new DeliveryQueue(mod);
    this.queues.push(queue);
    this.#queueOf.set(mod, queue);
  }

  listen(system: System, ports: readonly string[]): void {
    for (const port of ports) addTo(this.#listeners, port, system);
  }

  queueOf(mod: Mod): DeliveryQueue {
    return this.#queueOf.get(mod) as DeliveryQueue;
  }

  portsOf(classType: ClassType): Ports {
    const known = this.#ports.get(classType);
    const ports = known ?? new Ports(classType, this.#classes.get(classType.id) ?? {});
    this.#ports.set(classType, ports);
    return ports;
  }

  /** The instance of an entity that exists, made now if it has none. */
  instanceOf(entity: number): Instance {
    const { instances, entities } = this.#state;
    const { owner } = entities.groupOf(entity) as Group;
    return instances.of(entity) ?? instances.add({ entity, scope: scopeOf(owner.id), wires: [] });
  }

  /** The placement's value, or else the class's default. */
  keyvalue(entity: number, classType: ClassType, name: string): unknown {
    const { kv = {} } = this.#state.instances.of(entity) ?? {};
    const { keyvalues } = this.portsOf(classType);
    if (Object.hasOwn(kv, name)) return kv[name];
    return Object.hasOwn(keyvalues, name) ? keyvalues[name].default : undefined;
  }

  /** Fires an output. Whoever owns the entity owns its wires, and pays for them. */
  fire(entity: number, output: string, value: IoValue, { activator, caller }: Chain): void {
    const { entities, instances, raised, sessions } = this.#state;
    const group = entities.groupOf(entity);
    if (!group) return;
    const instance = instances.of(entity);
    if (instance && sessions.running.length > 0) {
      if (sessions.isPassing(sessions.inScope(instance.scope), output, activator)) return;
      sessions.hear(instance, output, activator);
    }
    this.tap?.onOutput(entity, output, value);
    if (instance) this.#sendAlongWires(instance, group.owner, output, value, { activator, caller });
    const signal = this.signal(group, {
      entity,
      port: output,
      isInput: false,
      value,
      activator,
      caller,
    });
    if (signal) raised.push(signal);
  }

  /** Undefined if no system would hear it. */
  signal(group: Group, what: Omit<Signal, "hearers">): RaisedEvent | undefined {
    const listeners = this.#listeners.get(what.port);
    if (!listeners) return undefined;
    const ports = this.portsOf(group.classType);
    const servers = ports[what.isInput ? "inputs" : "outputs"].get(what.port)?.servers;
    const { sessions } = this.#state;
    const tickets = sessions
      .concernedWith(what.entity)
      .filter((session) => !sessions.isPassing(session, what.port, what.activator))
      .map(({ ticket }) => ticket);
    const mayHear = ({ mod }: System): boolean =>
      mod === group.owner ||
      !!servers?.has(mod.id) ||
      tickets.some((ticket) => authorOf(ticket) === mod.id);
    const hearers = [...new Set(listeners.filter(mayHear).map(({ mod }) => mod.id))];
    if (hearers.length === 0) return undefined;
    const numbers = tickets.map(({ number }) => number);
    return {
      type: this.signalType,
      sender: group.owner,
      record: signalRecord({ ...what, hearers, ...(numbers.length > 0 && { sessions: numbers }) }),
    };
  }

  /** Puts a signal in its hearers' inboxes. */
  announce(event: RaisedEvent): void {
    const { port, hearers } = signalIn(event);
    for (const { mod, inbox } of this.#listeners.get(port) ?? []) {
      if (hearers.includes(mod.id) && mod.isRunning) inbox.add(event);
    }
  }

  #sendAlongWires(
    instance: Instance,
    owner: Mod,
    output: string,
    value: IoValue,
    chain: Chain,
  ): void {
    const { instances, mods, sessions, tick } = this.#state;
    const { entity: from, wires } = instance;
    const source = instances.labelOf(from);
    let usedUp = false;
    for (const wire of wires) {
      if (wire.output !== output) continue;
      const { target, input, param, delayTicks, scope = instance.scope } = wire;
      if (wire.scope && sessions.isPassing(sessions.inScope(scope), output, chain.activator)) {
        continue;
      }
      const payer = wire.scope ? mods.find(modOfScope(scope)) : owner;
      const queue = payer && this.queueOf(payer);
      if (!queue?.reserve(param ?? value)) continue;
      const delivery = {
        ...chain,
        from,
        source,
        output,
        scope,
        target,
        input,
        value: param ?? value,
      };
      queue.add(tick + delayTicks, delivery);
      if (wire.timesLeft < 0) continue;
      usedUp ||= wire.timesLeft === 1;
      wire.timesLeft--;
      instances.changed(instance);
    }
    if (!usedUp) return;
    const live = wires.filter(({ timesLeft }) => timesLeft !== 0);
    instances.setWires(instance, live);
  }
}
