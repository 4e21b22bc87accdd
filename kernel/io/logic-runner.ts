import type { Group } from "../entities/group.ts";
import { Calendar } from "../schedule/calendar.ts";
import { ticksToWait } from "../schedule/ticks.ts";
import type { WorldState } from "../state/world-state.ts";
import type { Chain } from "./delivery-queue.ts";
import type { Instance, LogicState } from "./instances.ts";
import { LOGIC, type Logic, type LogicContext } from "./logic.ts";
import type { IoValue } from "./values.ts";

/** Starts logic entities, hands them their inputs, and wakes them when they asked. */
export class LogicRunner {
  readonly #state: WorldState;
  readonly #alarms = new Calendar<Instance>();

  constructor(state: WorldState) {
    this.#state = state;
  }

  /** For a restored world. */
  resume(): void {
    for (const instance of this.#state.instances.all) {
      if (instance.logic?.dueTick !== undefined) this.#alarms.add(instance.logic.dueTick, instance);
    }
  }

  /** For a world opened under other mods, where any entity may have become a logic entity. */
  startAll(): void {
    const { entities, instances, switchboard } = this.#state;
    const logical = entities.groups.filter((group) => this.#logicOf(group));
    const ids = logical.flatMap(({ members }) => members.list());
    for (const entity of ids.sort((a, b) => a - b)) {
      if (!instances.of(entity)?.logic) this.#start(entity);
    }
    switchboard.firstUnstarted = entities.nextId;
  }

  beginTick(): void {
    const { tick } = this.#state;
    this.#startNew();
    if (this.#alarms.size === 0) return;
    for (const instance of this.#alarms.take(tick).toSorted((a, b) => a.entity - b.entity)) {
      const { entity } = instance;
      // Its wait is over even if it has become a kind of thing that does not wake.
      if (instance.logic) instance.logic.dueTick = undefined;
      this.#state.instances.changed(instance);
      this.#run(entity, { activator: entity, caller: entity }, (logic, context) =>
        logic.onWake?.(context),
      );
    }
  }

  receive(entity: number, input: string, value: IoValue, chain: Chain): void {
    this.#run(entity, chain, ({ inputs }, context) => inputs[input]?.(context, value));
  }

  /** Puts back what it remembered so many ticks ago. Its wait has not run down since. */
  restore(instance: Instance, remembered: LogicState, ticksAgo: number): void {
    this.#startNew();
    this.stop(instance);
    instance.logic = structuredClone(remembered);
    this.#state.instances.changed(instance);
    if (remembered.dueTick === undefined) return;
    instance.logic.dueTick = Math.max(remembered.dueTick + ticksAgo, this.#state.tick + 1);
    this.#alarms.add(instance.logic.dueTick, instance);
  }

  /** For one whose keyvalues have been edited: it forgets what it remembered. */
  restart(instance: Instance): void {
    this.stop(instance);
    instance.logic = undefined;
    this.#start(instance.entity);
  }

  stop(instance: Instance): void {
    if (instance.logic?.dueTick !== undefined) {
      this.#alarms.delete(instance.logic.dueTick, instance);
    }
  }

  #logicOf({ classType }: Group): Logic | undefined {
    return LOGIC.get(this.#state.switchboard.portsOf(classType).logic);
  }

  #startNew(): void {
    const { entities, switchboard } = this.#state;
    while (switchboard.firstUnstarted < entities.nextId) this.#start(switchboard.firstUnstarted++);
  }

  #start(entity: number): void {
    this.#run(entity, { activator: entity, caller: entity }, (logic, context) =>
      logic.start(context),
    );
  }

  #run(entity: number, chain: Chain, act: (logic: Logic, context: LogicContext) => void): void {
    const { entities, instances, switchboard, tick } = this.#state;
    const group = entities.groupOf(entity);
    const logic = group && this.#logicOf(group);
    if (!group || !logic) return;
    const instance = switchboard.instanceOf(entity);
    const state = instance.logic ?? {};
    instance.logic = state;
    instances.changed(instance);
    act(logic, {
      state,
      wires: instance.wires,
      keyvalue: (name) => switchboard.keyvalue(entity, group.classType, name),
      fire: (output, value = null) => switchboard.fire(entity, output, value, chain),
      random: () => group.owner.random.nextFraction(),
      wakeAfter: (seconds) => {
        this.stop(instance);
        state.dueTick = seconds === undefined ? undefined : tick + ticksToWait(seconds);
        if (state.dueTick !== undefined) this.#alarms.add(state.dueTick, instance);
      },
    });
  }
}
