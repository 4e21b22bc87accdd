// Adds well-formed entries to a state packet: real items and rows, each with a value changed.
import { Replica } from "../../../host/net/mirror/replica.ts";
import { ByteReader, ByteWriter } from "../../../host/net/wire/bytes.ts";
import { STATE_MARK } from "../../../host/net/wire/codec.ts";
import { packRow } from "../../../host/net/wire/rows.ts";
import { writeLaneDiff } from "../../../host/net/wire/state/lane-diffs.ts";
import { laneCountOf, packOutline, unpackOutline } from "../../../host/net/wire/state/outlines.ts";
import {
  ENTRY_KINDS,
  Entry,
  readHeader,
  writeHeader,
} from "../../../host/net/wire/state/packet.ts";
import { WireError } from "../../../host/net/wire/wire-error.ts";
import type { Dice } from "../dice.ts";
import type { Trial } from "../trial.ts";
import { TO_OWNER } from "../world/transcript.ts";
import { EDGE_NUMBERS, mutateData } from "./data.ts";

const ITEMS_BY_SORT = new Map();
const ROWS = [];

const replica = new Replica({
  put(id, outline, lanes) {
    const sort = `${outline.kind} ${outline.form ?? outline.widget?.kind}`;
    ITEMS_BY_SORT.set(sort, [...(ITEMS_BY_SORT.get(sort) ?? []), { id, outline, lanes }]);
  },
  remove() {},
  row: (row) => ROWS.push(row),
});
for (const { bytes } of TO_OWNER.filter((said) => said.bytes[0] === STATE_MARK)) {
  const reader = new ByteReader(bytes);
  readHeader(reader);
  replica.read(reader);
}

/** Things and players are what the predictor acts on, so they are chosen more often. */
function anyItem(dice: Dice) {
  const sorts = [...ITEMS_BY_SORT.keys()];
  const favoured = sorts.filter((sort) => /^(thing|player|self|component)/.test(sort));
  return structuredClone(dice.pick(ITEMS_BY_SORT.get(dice.pick(dice.oneIn(3) ? sorts : favoured))));
}

/** Undefined if the outline is refused. */
function laneCountIn(packed: Uint8Array): number | undefined {
  try {
    return laneCountOf(unpackOutline(packed));
  } catch (error) {
    if (error instanceof WireError) return undefined;
    throw error;
  }
}

function writeItem(writer: ByteWriter, dice: Dice, trial: Trial): void {
  const { id, outline, lanes } = anyItem(dice);
  const { kind, ...fields } = outline;
  const isOutlineOdd = dice.oneIn(2);
  trial.note("Item", id, kind, ...(isOutlineOdd ? mutateData(fields, dice) : [fields]));
  const packed = packOutline({ ...fields, kind });
  const length = laneCountIn(packed);
  // It would end the case, and hide all the rest.
  if (length === undefined) return;
  const written = Int32Array.from({ length }, (_, lane) => lanes[lane]);
  if (!isOutlineOdd) {
    const edge = dice.pick([...EDGE_NUMBERS, dice.below(2 ** 32), 0x7fc0_0000, 0x7f7f_ffff]);
    const lane = dice.below(written.length);
    written.fill(edge, lane, dice.oneIn(4) ? undefined : lane + 1);
    trial.note("with lanes", written);
  }
  const newId = id === 0 || dice.oneIn(30) ? id : 10_000 + dice.below(1000);
  writer.varint(Entry.create + ENTRY_KINDS * newId);
  writer.counted(packed);
  writeLaneDiff(writer, written, new Uint32Array(written.length).fill(1), 0, kind === "tile");
}

function writeRow(writer: ByteWriter, dice: Dice, trial: Trial): void {
  const row = structuredClone(dice.pick(ROWS));
  const edge = dice.pick(EDGE_NUMBERS);
  const changes = [
    ...["position", "velocity", "angularVelocity"].map((key) => ({
      [key]: (row[key] ?? [0, 0, 0]).with(dice.below(3), edge),
    })),
    { part: dice.pick([1, 2, 127]) },
    { eid: dice.pick(ROWS).eid },
    { epoch: dice.below(4), isTeleport: true, isAtRest: dice.oneIn(2) },
  ];
  const changed = { ...row, ...dice.pick(changes) };
  trial.note("Row", changed);
  writer.varint(Entry.rows + ENTRY_KINDS);
  writer.bytes(packRow(changed));
}

function writeRemoval(writer: ByteWriter, dice: Dice, trial: Trial): void {
  const { id, outline } = anyItem(dice);
  trial.note("Removed", outline);
  writer.varint(Entry.remove + ENTRY_KINDS * id);
}

/** Adds an item or a row that will most likely be taken. */
export function addToPacket(packet: Uint8Array, dice: Dice, trial: Trial): Uint8Array {
  const writer = new ByteWriter();
  writer.bytes(packet);
  (dice.oneIn(5) ? writeRow : writeItem)(writer, dice, trial);
  return writer.take();
}

/** Removes an item that later packets may be about, or changes the header. */
export function spoilPacket(packet: Uint8Array, dice: Dice, trial: Trial): Uint8Array {
  const reader = new ByteReader(packet);
  const header = readHeader(reader);
  const writer = new ByteWriter();
  const isRemoval = dice.oneIn(2);
  if (!isRemoval) {
    header.tick = dice.pick([0, header.tick + 1, 2 ** 31, 2 ** 32 + 5, 2 ** 48]);
    header.isFresh ||= dice.oneIn(2);
    trial.note(header);
  }
  writeHeader(writer, header);
  writer.bytes(packet.subarray(reader.position));
  if (isRemoval) writeRemoval(writer, dice, trial);
  return writer.take();
}
