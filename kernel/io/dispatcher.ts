import { NO_ENTITY } from "../entities/entity-store.ts";
import type { Group } from "../entities/group.ts";
import type { Mod } from "../mod/mod.ts";
import { isInstanceId } from "../overlays/change.ts";
import type { WorldState } from "../state/world-state.ts";
import { ADD_OUTPUT_FORM, parseAddOutput } from "./add-output.ts";
import type { Chain, Delivery, DeliveryQueue } from "./delivery-queue.ts";
import { type Instance, modOfScope, scopeOf } from "./instances.ts";
import { coerce, textOf } from "./values.ts";

export interface TraceRow {
  tick: number;
  source: string;
  output: string;
  target: string;
  input: string;
}

export interface IoListener {
  onDelivery?(row: TraceRow): void;
  /** Something that a mod's wiring asked for was dropped. */
  onWiringNotice?(mod: Mod, text: string): void;
}

export const MAX_WIRES_PER_ENTITY = 256;
export const MAX_ADDED_WIRES = 4096;

/** The receiving half of entity I/O: finds each delivery's targets, and acts on its input. */
export class Dispatcher {
  readonly #state: WorldState;
  readonly #listener: IoListener;
  /** Killed this tick. They take no more inputs, and are removed together. */
  readonly #dying = new Map<number, Chain>();

  constructor(state: WorldState, listener: IoListener) {
    this.#state = state;
    this.#listener = listener;
    state.entities.beforeDestroy = (entity) => this.#onKilled(entity);
  }

  deliver(): void {
    const { switchboard, entities, tick } = this.#state;
    this.#state.logic.beginTick();
    for (let index = 0; index < switchboard.queues.length; index++) {
      const queue = switchboard.queues[index];
      queue.beginTick(tick);
      if (queue.ready.length > 0) this.#drain(queue);
    }
    if (this.#dying.size === 0) return;
    entities.destroy(this.#dying.keys());
    this.#dying.clear();
  }

  /** Each match costs one of the budget, and so does a delivery that matches nothing. */
  #drain(queue: DeliveryQueue): void {
    const { ready, mod } = queue;
    let done = 0;
    for (let budget = mod.limits.ioPerTick; budget > 0 && done < ready.length; budget--) {
      const delivery = ready[done];
      const { target, scope, reached } = delivery;
      if (typeof target === "number" || target.startsWith("!") || isInstanceId(target)) {
        this.#deliverTo(this.#soleTarget(delivery, mod), delivery, mod);
        done++;
        continue;
      }
      const { sessions } = this.#state;
      const match = sessions.nextNamed(scope, target, reached);
      if (match) this.#deliverTo(this.#reachable(match.entity, delivery, mod), delivery, mod);
      if (match && sessions.nextNamed(scope, target, match)) {
        ready[done] = { ...delivery, reached: match };
      } else {
        done++;
      }
    }
    queue.finish(done);
    if (ready.length > 0) queue.ticksOverBudget++;
  }

  #soleTarget(delivery: Delivery, mod: Mod): number {
    const { target, from, activator, caller, input } = delivery;
    const { entities, instances, switchboard } = this.#state;
    if (typeof target === "number") return target;
    if (target === "!activator" || target === "!player") {
      const group = entities.groupOf(activator);
      if (!group || (target === "!player" && !switchboard.portsOf(group.classType).isPlayer)) {
        return NO_ENTITY;
      }
      if (switchboard.portsOf(group.classType).inputs.get(input)?.isPublic) return activator;
      return this.#drop(mod, delivery, `${group.classType.id} has no public input "${input}"`);
    }
    const relative = target === "!self" ? from : caller;
    const entity = target.startsWith("!") ? relative : instances.withId(target)?.entity;
    if (entity === undefined || !entities.groupOf(entity)) return NO_ENTITY;
    return this.#reachable(entity, delivery, mod);
  }

  #reachable(entity: number, delivery: Delivery, mod: Mod): number {
    if (this.#isInScope(entity, delivery.scope)) return entity;
    const label = this.#state.instances.labelOf(entity);
    return this.#drop(mod, delivery, `${label} is outside its scope`);
  }

  /** For an entity that exists. A session's scope takes in what it leases exclusively. */
  #isInScope(entity: number, scope: string): boolean {
    const { entities, instances, sessions } = this.#state;
    const { owner } = entities.groupOf(entity) as Group;
    if ((instances.of(entity)?.scope ?? scopeOf(owner.id)) === scope) return true;
    return sessions.hasLeased(sessions.inScope(scope), entity);
  }

  /** The scope that an input acts in: its target's, unless a session has only leased that. */
  #actingScope(instance: Instance, { scope }: Delivery): string {
    return this.#state.sessions.inScope(scope) ? scope : instance.scope;
  }

  #deliverTo(entity: number, delivery: Delivery, mod: Mod): void {
    const { entities, instances, switchboard, tick } = this.#state;
    const { source, output, input, activator, from } = delivery;
    const group = entities.groupOf(entity);
    if (!group || this.#dying.has(entity)) return;
    const port = switchboard.portsOf(group.classType).inputs.get(input);
    // A name may well match things of several classes, only some of which have the input.
    if (!port) return;
    const value = coerce(delivery.value, port.type);
    if (value === undefined) {
      this.#drop(mod, delivery, `"${textOf(delivery.value)}" is not of the type ${port.type}`);
      return;
    }

    if (this.#listener.onDelivery || switchboard.tap) {
      const row = { tick, source, output, target: instances.labelOf(entity), input };
      this.#listener.onDelivery?.(row);
      switchboard.tap?.onDelivery(row, mod);
    }
    const chain = { activator, caller: from };
    const signal = switchboard.signal(group, {
      entity,
      port: input,
      isInput: true,
      value,
      ...chain,
    });
    if (signal) switchboard.announce({ ...signal, sender: mod });
    if (input === "Kill") this.#dying.set(entity, chain);
    else if (input === "KillHierarchy") this.#killHierarchy(entity, chain, delivery);
    else if (input === "AddOutput") this.#addOutput(entity, group, textOf(value), delivery);
    else if (/^FireUser[1-4]$/.test(input)) {
      switchboard.fire(entity, `OnUser${input.at(-1)}`, null, chain);
    } else {
      this.#state.logic.receive(entity, input, value, chain);
    }
  }

  #killHierarchy(entity: number, chain: Chain, delivery: Delivery): void {
    const { instances, switchboard } = this.#state;
    const root = switchboard.instanceOf(entity);
    const scope = this.#actingScope(root, delivery);
    const doomed = new Set([root]);
    for (const instance of doomed) {
      this.#dying.set(instance.entity, chain);
      for (const child of instances.family.childrenOf(instance)) {
        if (this.#isInScope(child.entity, scope) && !this.#dying.has(child.entity)) {
          doomed.add(child);
        }
      }
    }
  }

  #addOutput(entity: number, group: Group, text: string, delivery: Delivery): void {
    const { instances, switchboard } = this.#state;
    const instance = switchboard.instanceOf(entity);
    const scope = this.#actingScope(instance, delivery);
    const parsed = parseAddOutput(text);
    const wire = parsed && scope !== instance.scope ? { ...parsed, scope } : parsed;
    let refusal: string | undefined;
    if (!wire) refusal = `"${text}" is not in the form "${ADD_OUTPUT_FORM}"`;
    else if (!switchboard.portsOf(group.classType).outputs.has(wire.output)) {
      refusal = `${group.classType.id} has no output "${wire.output}"`;
    } else if (instance.wires.length >= MAX_WIRES_PER_ENTITY) {
      refusal = `an entity may have ${MAX_WIRES_PER_ENTITY} connections`;
    } else if (instances.addedWiresIn(scope) >= MAX_ADDED_WIRES) {
      refusal = `a mod may add ${MAX_ADDED_WIRES} connections`;
    } else instances.setWires(instance, [...instance.wires, wire]);
    if (refusal) this.#drop(this.#state.mods.named(modOfScope(scope)), delivery, refusal);
  }

  /** However an entity goes, its wires hear of it. */
  #onKilled(entity: number): void {
    const { instances, switchboard } = this.#state;
    const chain = this.#dying.get(entity) ?? { activator: entity, caller: entity };
    switchboard.fire(entity, "OnKilled", null, chain);
    const instance = instances.of(entity);
    if (!instance) return;
    this.#state.logic.stop(instance);
    instances.forget(instance);
  }

  #drop(mod: Mod, { source, input }: Delivery, reason: string): number {
    this.#listener.onWiringNotice?.(mod, `Dropped ${input} from ${source}: ${reason}.`);
    return NO_ENTITY;
  }
}
