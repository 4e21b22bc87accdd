import type { Mod } from "../mod/mod.ts";
import type { EventType } from "../vocabulary/types.ts";

export interface RaisedEvent {
  readonly type: EventType;
  /** Stamped by the kernel. */
  readonly sender: Mod;
  /** The player whose act led to it. Stamped by the kernel too. */
  readonly instigator?: number;
  readonly record: Uint8Array;
}

/** An inbox holds this many ticks' worth of each sender's `eventsPerTick`. */
const TICKS_OF_BACKLOG = 16;
const NO_EVENTS: readonly RaisedEvent[] = [];

/** The events that a system has yet to see, by type, in the order they were raised. */
export class Inbox {
  readonly #byType = new Map<EventType, RaisedEvent[]>();
  /** Counted by sender, so that one mod's flood cannot push out another's events. */
  readonly #held = new Map<Mod, number>();
  /** Most are, in most ticks, and this says so without a visit to either map. */
  #isEmpty = true;

  get senders(): Iterable<Mod> {
    return this.#held.keys();
  }

  add(event: RaisedEvent): void {
    const { type, sender } = event;
    const held = this.#held.get(sender) ?? 0;
    if (held >= sender.limits.eventsPerTick * TICKS_OF_BACKLOG) {
      sender.droppedEvents++;
      return;
    }
    this.#isEmpty = false;
    this.#held.set(sender, held + 1);
    if (!this.#byType.has(type)) this.#byType.set(type, []);
    this.#byType.get(type)?.push(event);
  }

  ofType(type: EventType): readonly RaisedEvent[] {
    return this.#isEmpty ? NO_EVENTS : (this.#byType.get(type) ?? NO_EVENTS);
  }

  /** By type name, then in the order raised. */
  all(): RaisedEvent[] {
    const lists = [...this.#byType].sort(([a], [b]) => a.handle - b.handle);
    return lists.flatMap(([, events]) => events);
  }

  clear(): void {
    if (this.#isEmpty) return;
    this.#isEmpty = true;
    this.#byType.clear();
    this.#held.clear();
  }
}
