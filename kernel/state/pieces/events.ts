import type { RaisedEvent } from "../../events/inbox.ts";
import { byCodeUnit, namespaceOf } from "../../formats/names.ts";
import { flag, listOf, optional, record, under, whole } from "../../formats/shapes.ts";
import { SIGNAL_EVENT, type Signal, signalIn, signalRecord } from "../../io/signals.ts";
import type { System } from "../../schedule/system.ts";
import { type RecordValues, unpackRecord } from "../../vocabulary/records.ts";
import type { EventType } from "../../vocabulary/types.ts";
import { convertValue } from "../opening/convert-value.ts";
import type { Opening } from "../opening/opening.ts";
import type { Piece } from "../piece.ts";
import { anyObject, entity, ioValue, name } from "../value-shapes.ts";

interface EventRow {
  /** The system whose inbox it is in. Left out for one that has yet to be delivered. */
  system?: string;
  type: string;
  sender: string;
  instigator?: number;
  /** Its fields as a document would write them, or else a `Signal`. */
  values: RecordValues;
}

const signal = record<Signal>({
  entity,
  port: name,
  isInput: flag,
  value: ioValue,
  activator: entity,
  caller: entity,
  hearers: listOf(name),
  sessions: optional(listOf(whole(1))),
});

function rowOf(event: RaisedEvent): EventRow {
  const { type, sender, instigator } = event;
  const isSignal = type.name === SIGNAL_EVENT;
  const values = isSignal ? { ...signalIn(event) } : unpackRecord(type, event.record);
  return { type: type.name, sender: sender.id, ...(instigator && { instigator }), values };
}

/** A field that is new, or that cannot hold its value, takes its default. */
function recordOf(type: EventType, values: RecordValues): Uint8Array {
  if (type.name === SIGNAL_EVENT) return signalRecord(under("values", signal, values));
  const packed = type.defaults.slice();
  for (const { name: field, layout, offset } of type.columns) {
    const { bytes } = convertValue(layout, Object.hasOwn(values, field) ? values[field] : null);
    if (bytes) packed.set(bytes, offset);
  }
  return packed;
}

/** For each mod that has yet to act on it: one that is new, or was broken when it was sent. */
function sendStarted({ state }: Opening): void {
  const type = state.vocabulary.events.named("Started");
  const isOnItsWay = state.raised.some((event) => event.type === type);
  const isOwed = ({ mod, eventsIn, inbox }: System): boolean =>
    !mod.hasStarted && !mod.isStopped && eventsIn.has(type) && inbox.ofType(type).length === 0;
  for (const { inbox } of isOnItsWay ? [] : state.systems.filter(isOwed)) {
    inbox.add({ type, sender: state.core, record: type.defaults });
  }
}

export const events: Piece<EventRow> = {
  name: "events",
  noun: ["event", "events"],
  shape: record<EventRow>({
    system: optional(name),
    type: name,
    sender: name,
    instigator: optional(entity),
    values: anyObject(),
  }),
  save: ({ raised, systems }) => [
    ...raised.map(rowOf),
    ...systems
      .toSorted((a, b) => byCodeUnit(a.id, b.id))
      .flatMap(({ id, inbox }) => inbox.all().map((event) => ({ system: id, ...rowOf(event) }))),
  ],
  restore(row, opening) {
    const { vocabulary, mods, systems, raised } = opening.state;
    const needed = [row.sender, namespaceOf(row.type), namespaceOf(row.system ?? row.type)];
    if (needed.some((mod) => !mods.find(mod)))
      return opening.setAside(row, opening.blame(...needed));
    // An update may have removed the event, or the system that was to hear it.
    const type = vocabulary.events.find(row.type);
    if (!type) return;
    const { sender, instigator, values } = row;
    const event = { type, sender: mods.named(sender), instigator, record: recordOf(type, values) };
    const hearer = systems.find(({ id, eventsIn }) => id === row.system && eventsIn.has(type));
    if (row.system === undefined) raised.push(event);
    else hearer?.inbox.add(event);
  },
  finish(opening) {
    if (!opening.isExact) sendStarted(opening);
  },
};
