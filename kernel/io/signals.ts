// How mods hear inputs and outputs. A signal travels as an event of a private type, and so shares
// events' inboxes, their limits, their place in a snapshot, and quarantine.
import type { RaisedEvent } from "../events/inbox.ts";
import type { EventDocument } from "../formats/documents.ts";
import { vocabularyName } from "../formats/names.ts";
import type { Chain } from "./delivery-queue.ts";
import type { IoValue } from "./values.ts";

export interface Signal extends Chain {
  entity: number;
  port: string;
  isInput: boolean;
  value: IoValue;
  /** The mods that may hear it: the entity's owner, and those that declared the port. */
  hearers: string[];
  /** The numbers of the sessions that made or lease the entity. Their authors may hear it too. */
  sessions?: number[];
}

/** No document can have this id, because of its dot. */
export const SIGNAL_DOCUMENT: EventDocument = {
  format: 1,
  kind: "event",
  id: "core:event/io.signal",
  reserved: true,
};

export const SIGNAL_EVENT: string = vocabularyName(SIGNAL_DOCUMENT);

const decoded = new WeakMap<Uint8Array, Signal>();

export function signalRecord(signal: Signal): Uint8Array {
  const record = new TextEncoder().encode(JSON.stringify(signal));
  decoded.set(record, signal);
  return record;
}

export function signalIn({ record }: RaisedEvent): Signal {
  const signal: Signal = decoded.get(record) ?? JSON.parse(new TextDecoder().decode(record));
  decoded.set(record, signal);
  return signal;
}
