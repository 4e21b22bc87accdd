import type { Mod } from "../mod/mod.ts";
import { Calendar } from "../schedule/calendar.ts";
import type { Named } from "./name-index.ts";
import type { IoValue } from "./values.ts";

/** The entities that led to something happening. 0 is none. */
export interface Chain {
  /** The one that began it. */
  activator: number;
  /** The one just before. */
  caller: number;
}

/** An input on its way. Its target is looked for when it arrives. Plain data. */
export interface Delivery extends Chain {
  /** The entity that fired it, or 0 for a mod's code. */
  from: number;
  /** What to call that, even when it has gone. */
  source: string;
  output: string;
  scope: string;
  /** As a wire has it, or an entity. */
  target: string | number;
  input: string;
  value: IoValue;
  /** The last match that a name has reached, if the budget ran out part-way. */
  reached?: Named;
}

export interface QueueSnapshot {
  ready: Delivery[];
  waiting: [tick: number, delivery: Delivery][];
}

/** A queue holds this many ticks' worth of its mod's `ioPerTick`. */
const TICKS_OF_BACKLOG = 64;
/** A full queue's values may be this long on average, so that a save can hold it. */
const MEAN_TEXT_LENGTH = 64;

function textLengthOf(value: IoValue): number {
  return typeof value === "string" ? value.length : 0;
}

/** One mod's deliveries. Each mod has its own, so a storm in one never delays another. */
export class DeliveryQueue {
  readonly mod: Mod;
  /** Due, in order. */
  readonly ready: Delivery[] = [];
  dropped = 0;
  ticksOverBudget = 0;
  /** Inputs and outputs that the mod's code has fired this tick. */
  firedByCode = 0;
  readonly #waiting = new Calendar<Delivery>();
  #textLength = 0;

  constructor(mod: Mod) {
    this.mod = mod;
  }

  get size(): number {
    return this.ready.length + this.#waiting.size;
  }

  get all(): Delivery[] {
    return [...this.ready, ...this.#waiting.entries().map(([, delivery]) => delivery)];
  }

  hasRoomFor(value: IoValue): boolean {
    const capacity = this.mod.limits.ioPerTick * TICKS_OF_BACKLOG;
    const textLength = this.#textLength + textLengthOf(value);
    return this.size < capacity && textLength <= capacity * MEAN_TEXT_LENGTH;
  }

  /** False, and counted, if the queue is full. */
  reserve(value: IoValue): boolean {
    const hasRoom = this.hasRoomFor(value);
    if (!hasRoom) this.dropped++;
    return hasRoom;
  }

  /** Without a tick, it is due already. */
  add(tick: number | undefined, delivery: Delivery): void {
    this.#textLength += textLengthOf(delivery.value);
    if (tick === undefined) this.ready.push(delivery);
    else this.#waiting.add(tick, delivery);
  }

  /** Removes the first of those that are ready. */
  finish(count: number): void {
    for (const { value } of this.ready.splice(0, count)) this.#textLength -= textLengthOf(value);
  }

  cancel(isUnwanted: (delivery: Delivery) => boolean): void {
    for (const delivery of this.ready.splice(0)) {
      if (!isUnwanted(delivery)) this.ready.push(delivery);
    }
    for (const [tick, delivery] of this.#waiting.entries()) {
      if (isUnwanted(delivery)) this.#waiting.delete(tick, delivery);
    }
    this.#textLength = this.all.reduce((sum, { value }) => sum + textLengthOf(value), 0);
  }

  beginTick(tick: number): void {
    this.firedByCode = 0;
    if (this.#waiting.size === 0) return;
    for (const delivery of this.#waiting.take(tick)) this.ready.push(delivery);
  }

  /** A waiting delivery is replaced rather than changed, so this may share them. */
  snapshot(): QueueSnapshot {
    return { ready: [...this.ready], waiting: this.#waiting.entries() };
  }
}
