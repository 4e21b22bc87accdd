import { NO_ENTITY } from "../entities/entity-store.ts";
import type { RaisedEvent } from "../events/inbox.ts";
import { withCommas } from "../formats/figures.ts";
import { MAX_DELAY_S } from "../formats/params.ts";
import type { DeliveryQueue } from "../io/delivery-queue.ts";
import { scopeOf } from "../io/instances.ts";
import type { Port, Side } from "../io/ports.ts";
import { type Signal, signalIn } from "../io/signals.ts";
import { coerce, type IoValue } from "../io/values.ts";
import { denied, invalid, overLimit } from "../mod/fault.ts";
import { ticksToWait } from "../schedule/ticks.ts";
import { holderFor } from "../sessions/session.ts";
import type { Holding } from "./authority.ts";
import type { EntityAccess } from "./entity-access.ts";
import type { EventAccess } from "./event-access.ts";
import { Deferred, mayUseLeased, requireCapability, requireLasting, type Scope } from "./scope.ts";

/** The inputs and outputs that a call hears and fires. */
export class IoAccess extends Deferred {
  readonly #entities: EntityAccess;
  readonly #events: EventAccess;
  #heardActivators: Set<number> | undefined;
  #sessionSignals: RaisedEvent[] | undefined;

  constructor(scope: Scope, entities: EntityAccess, events: EventAccess) {
    super(scope);
    this.#entities = entities;
    this.#events = events;
  }

  get signalCount(): number {
    return this.#signals.length;
  }

  /** Where the call's names are looked for. A script's inputs end with its session. */
  get nameScope(): string {
    const { mod, session } = this.scope;
    return scopeOf(mod.id, session && holderFor(session.ticket));
  }

  get firesLeft(): number {
    return this.scope.mod.limits.ioPerTick - this.#queue.firedByCode - this.deferredCount;
  }

  signal(index: number): Signal {
    const event = this.#signals[index];
    if (!event) throw invalid(`it has heard no signal ${index}.`);
    return signalIn(event);
  }

  /** Sends an input to one of the mod's own entities or, from a script, to one that it leases. */
  fireInput(entity: number, input: string, text: string, delayS: number): void {
    const { mod, system, state } = this.scope;
    const holding = this.#entities.holdingOf(entity);
    if (!holding) return;
    if (!mayUseLeased(this.scope, "io.fire:leased", entity)) {
      if (holding.owner !== mod) {
        throw denied(
          `it may not fire inputs on entity ${entity}, which belongs to ${holding.owner.id}.`,
        );
      }
      requireCapability(this.scope, ["io.fire:own"]);
    }
    if (!(delayS >= 0 && delayS <= MAX_DELAY_S)) {
      throw invalid(`a delay must be from 0 to ${withCommas(MAX_DELAY_S)} s, not ${delayS}.`);
    }
    const value = this.#valueFor(this.#port(holding, "inputs", input), input, text);
    const origin = { activator: NO_ENTITY, caller: NO_ENTITY, from: NO_ENTITY, source: system.id };
    const delivery = {
      ...origin,
      output: "",
      scope: this.nameScope,
      target: entity,
      input,
      value,
    };
    this.#fireLater(() => {
      if (this.#queue.reserve(value)) this.#queue.add(state.tick + ticksToWait(delayS), delivery);
    });
  }

  /** Fires an output of one of the mod's own entities, or one that the mod declared. */
  fireOutput(entity: number, output: string, text: string, activator: number): void {
    const { mod, state } = this.scope;
    const holding = this.#entities.holdingOf(entity);
    if (!holding) return;
    const port = this.#port(holding, "outputs", output);
    if (holding.owner !== mod && !port.servers.has(mod.id)) {
      throw denied(
        `it may not fire "${output}" on entity ${entity}, which belongs to ${holding.owner.id}. It did not declare that output.`,
      );
    }
    this.#requireActivator(activator);
    const value = this.#valueFor(port, output, text);
    const chain = { activator: activator === NO_ENTITY ? entity : activator, caller: entity };
    this.#fireLater(() => state.switchboard.fire(entity, output, value, chain));
  }

  override commit(): void {
    this.#queue.firedByCode += this.deferredCount;
    super.commit();
  }

  override reset(): void {
    super.reset();
    this.#heardActivators = undefined;
    this.#sessionSignals = undefined;
  }

  /** A script hears only of what its session made or leases. */
  get #signals(): readonly RaisedEvent[] {
    const { state, session } = this.scope;
    const all = this.#events.received(state.switchboard.signalType);
    if (!session) return all;
    this.scope.enlist(this);
    const { number } = session.ticket;
    this.#sessionSignals ??= all.filter((event) => signalIn(event).sessions?.includes(number));
    return this.#sessionSignals;
  }

  get #queue(): DeliveryQueue {
    return this.scope.state.switchboard.queueOf(this.scope.mod);
  }

  #fireLater(effect: () => void): void {
    const { mod, system } = this.scope;
    requireLasting(system, "fire inputs or outputs");
    if (this.firesLeft <= 0) {
      const limit = withCommas(mod.limits.ioPerTick);
      throw overLimit(`it has fired its limit of ${limit} inputs and outputs this tick.`);
    }
    this.defer(effect);
  }

  #port({ classType }: Holding, side: Side, name: string): Port {
    const port = this.scope.state.switchboard.portsOf(classType)[side].get(name);
    if (port) return port;
    throw invalid(`class ${classType.id} has no "${name}" among its ${side}.`);
  }

  #valueFor({ type }: Port, name: string, text: string): IoValue {
    const value = coerce(text, type);
    if (value !== undefined) return value;
    throw invalid(`"${name}" carries a value of the type ${type}, and "${text}" is not one.`);
  }

  /** Otherwise a mod could name anything as the activator, and so reach its public inputs. */
  #requireActivator(activator: number): void {
    const owner = this.#entities.holdingOf(activator)?.owner;
    if (!owner || owner === this.scope.mod) return;
    this.scope.enlist(this);
    this.#heardActivators ??= new Set(
      Array.from({ length: this.signalCount }, (_, index) => this.signal(index).activator),
    );
    if (this.#heardActivators.has(activator)) return;
    throw denied(
      `entity ${activator} is neither its own nor the activator of a signal that it heard.`,
    );
  }
}
