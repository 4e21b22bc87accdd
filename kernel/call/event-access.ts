import type { RaisedEvent } from "../events/inbox.ts";
import { withCommas } from "../formats/figures.ts";
import { denied, invalid, overLimit } from "../mod/fault.ts";
import { type ColumnType, type EventType, labelOf } from "../vocabulary/types.ts";
import { checkedCopy } from "./bounds.ts";
import { type Pending, requireDeclared, requireLasting, type Scope } from "./scope.ts";

/** A call's inbox, and the events it raises. */
export class EventAccess implements Pending {
  readonly #scope: Scope;
  #raised: RaisedEvent[] = [];
  /** The inbox without quarantined senders, filtered once a call. */
  readonly #shown = new Map<EventType, RaisedEvent[]>();

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  get raisesLeft(): number {
    const { mod } = this.#scope;
    return mod.limits.eventsPerTick - mod.eventsThisTick - this.#raised.length;
  }

  received(type: EventType): readonly RaisedEvent[] {
    const { system, hiddenMods } = this.#scope;
    requireDeclared(system, "eventsIn", type);
    const events = system.inbox.ofType(type);
    if (hiddenMods.size === 0) return events;
    const shown = this.#shown.get(type) ?? withoutSenders(events, hiddenMods);
    this.#shown.set(type, shown);
    this.#scope.enlist(this);
    return shown;
  }

  /** `values` holds those of `columns`, end to end. Other columns take their defaults. */
  raise(
    type: EventType,
    columns: readonly ColumnType<EventType>[],
    values: Uint8Array,
    instigator?: number,
  ): void {
    const { mod, nextEntity } = this.#scope;
    this.#requireRaisable(type);
    const record = type.defaults.slice();
    let offset = 0;
    for (const column of columns) {
      const label = labelOf(column);
      if (column.parent !== type) throw invalid(`${label} is not a field of "${type.name}".`);
      const value = values.subarray(offset, offset + column.layout.bytes);
      record.set(checkedCopy(label, column.layout, value, nextEntity), column.offset);
      offset += value.length;
    }
    if (offset !== values.length) {
      throw invalid(`those fields of "${type.name}" take ${offset} bytes, not ${values.length}.`);
    }
    this.#scope.enlist(this);
    this.#raised.push({ type, sender: mod, instigator, record });
  }

  commit(): void {
    const { mod, state } = this.#scope;
    mod.eventsThisTick += this.#raised.length;
    for (const event of this.#raised) state.raised.push(event);
  }

  reset(): void {
    this.#raised = [];
    this.#shown.clear();
  }

  #requireRaisable(type: EventType): void {
    const { mod, system } = this.#scope;
    requireDeclared(system, "eventsOut", type);
    requireLasting(system, "raise events");
    if (type.document.reserved || (type.provider !== mod && !type.document.open)) {
      throw denied(`only the provider of "${type.name}" may raise it, because it is not "open".`);
    }
    if (this.raisesLeft <= 0) {
      const limit = withCommas(mod.limits.eventsPerTick);
      throw overLimit(`it has raised its limit of ${limit} events this tick.`);
    }
  }
}

function withoutSenders(events: readonly RaisedEvent[], mods: ReadonlySet<string>): RaisedEvent[] {
  return events.filter(({ sender }) => !mods.has(sender.id));
}
