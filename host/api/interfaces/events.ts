import { NO_ENTITY } from "../../../kernel/entities/entity-store.ts";
import type { RaisedEvent } from "../../../kernel/events/inbox.ts";
import { invalid } from "../../../kernel/mod/fault.ts";
import { sliceOf } from "../../../kernel/vocabulary/types.ts";
import { hostFunction } from "../abi/declaration.ts";
import type { HostContext } from "../context.ts";

const FUEL_PER_VALUE_READ = 100;
const FUEL_PER_VALUE_RAISED = 500;
const EVENT = ["event", "u32"] as const;
const RAISED = [EVENT, ["columns", "list<u32>"], ["values", "list<u8>"]] as const;

function receivedAt({ call, vocabulary }: HostContext, handle: number, index: number): RaisedEvent {
  const type = vocabulary.events.at(handle);
  const event = type && call.events.received(type)[index];
  if (!event) throw invalid(`its inbox has no event ${index} of that kind.`);
  return event;
}

function raise(
  { call, vocabulary, charge }: HostContext,
  handle: number,
  handles: Uint32Array,
  values: Uint8Array,
  player = NO_ENTITY,
): void {
  const type = vocabulary.events.at(handle);
  if (!type) return;
  charge(handles.length * FUEL_PER_VALUE_RAISED);
  const columns = [...handles].flatMap((one) => vocabulary.eventColumns.at(one) ?? []);
  call.events.raise(type, columns, values, call.players.vouchedFor(player) || undefined);
}

export const events = {
  doc:
    "Typed events. One raised in a tick reaches, in the next, every system that lists it " +
    "in `eventsIn`, in the order raised.",
  functions: {
    count: hostFunction({
      doc: "How many of this event are in the system's inbox.",
      fuel: 100,
      params: [EVENT],
      result: "u32",
      run({ call, vocabulary }, handle) {
        const type = vocabulary.events.at(handle);
        return type ? call.events.received(type).length : 0;
      },
    }),
    read: hostFunction({
      doc: "Each one's value of a field, end to end.",
      fuel: 500,
      params: [["column", "u32"]],
      result: "list<u8>",
      run({ call, vocabulary, charge }, handle) {
        const column = vocabulary.eventColumns.at(handle);
        if (!column) return new Uint8Array();
        const received = call.events.received(column.parent);
        const { bytes } = column.layout;
        charge(received.length * FUEL_PER_VALUE_READ);
        const values = new Uint8Array(received.length * bytes);
        for (const [index, { record }] of received.entries()) {
          values.set(sliceOf(record, column), index * bytes);
        }
        return values;
      },
    }),
    sender: hostFunction({
      doc: "The id of the mod that raised one, as the kernel stamped it.",
      fuel: 1000,
      params: [EVENT, ["index", "u32"]],
      result: "string",
      run: (context, handle, index) => receivedAt(context, handle, index).sender.id,
    }),
    instigator: hostFunction({
      doc: "The player whose act led to one, as the kernel stamped it, or 0.",
      fuel: 200,
      params: [EVENT, ["index", "u32"]],
      result: "u32",
      run: (context, handle, index) => receivedAt(context, handle, index).instigator ?? NO_ENTITY,
    }),
    raise: hostFunction({
      doc: "Raises an event. `values` holds those of `columns`, end to end; other fields take their defaults.",
      capabilities: ["event.raise"],
      fuel: 1500,
      params: RAISED,
      run: (context, handle, handles, values) => raise(context, handle, handles, values),
    }),
    "raise-for": hostFunction({
      doc:
        "Raises an event with a player as its instigator. The stamp is 0 unless the player " +
        "used, rode or held one of the mod's things in the last ten seconds, or is behind an " +
        "event or signal in this system's inbox.",
      capabilities: ["event.raise"],
      fuel: 2500,
      params: [...RAISED, ["player", "u32"]],
      run: raise,
    }),
    left: hostFunction({
      doc: "How many more it may raise this tick. One more than that is a fault.",
      capabilities: ["event.raise"],
      fuel: 100,
      params: [],
      result: "u32",
      run: ({ call }) => call.events.raisesLeft,
    }),
  },
};
