// The items that a guest holds, exactly as they came, and their hash.
import type { ByteReader } from "../wire/bytes.ts";
import { MAX_PARTS, type NetRow, readRow } from "../wire/rows.ts";
import { readLaneDiff } from "../wire/state/lane-diffs.ts";
import { laneCountOf, type Outline, unpackOutline } from "../wire/state/outlines.ts";
import { digestOfBytes, digestOfItem, ENTRY_KINDS, Entry, PASSING } from "../wire/state/packet.ts";
import { WireError } from "../wire/wire-error.ts";

/** Hears of each entry. Lanes that it is given are never changed afterwards. */
export interface ReplicaListener {
  /** The outline is the same object as before, unless it has been replaced. May throw `WireError`. */
  put(id: number, outline: Outline, lanes: Int32Array): void;
  remove(id: number, outline: Outline): void;
  row(row: NetRow): void;
}

interface HeldItem {
  id: number;
  outline: Outline;
  outlineDigest: number;
  lanes: Int32Array;
  digest: number;
  /** By part. */
  rowDigests: number[];
}

/** What an item is about, if there can be only one such. For a thing, it is its id. */
function subjectOf(id: number, outline: Outline): number | string {
  if (outline.kind === "thing") return outline.eid;
  if (outline.kind === "player") return `player ${outline.entity}`;
  if (outline.kind === "widget") return `widget ${outline.mod} ${outline.position}`;
  if (outline.kind === "component") return `component ${outline.eid} ${outline.handle}`;
  if (outline.kind === "tile") return `tile ${outline.handle} ${outline.x} ${outline.z}`;
  return `item ${id}`;
}

export class Replica {
  #sum = 0;
  readonly #listener: ReplicaListener;
  readonly #items = new Map<number, HeldItem>();
  /** The newest item about each subject. One that it has replaced may be removed after it. */
  readonly #newest = new Map<number | string, HeldItem>();

  constructor(listener: ReplicaListener) {
    this.#listener = listener;
  }

  get hash(): number {
    return this.#sum >>> 0;
  }

  /** Reads to the end of a packet. After a `WireError`, what it holds is no longer to be trusted. */
  read(reader: ByteReader): void {
    while (!reader.isDone) {
      const head = reader.varint();
      const kind = head % ENTRY_KINDS;
      const number = Math.floor(head / ENTRY_KINDS);
      if (kind === Entry.create) this.#create(number, reader);
      else if (kind === Entry.change) this.#change(this.#held(number), reader);
      else if (kind === Entry.rows) for (let row = 0; row < number; row++) this.#row(reader);
      else this.#remove(this.#held(number));
    }
  }

  #held(id: number): HeldItem {
    const item = this.#items.get(id);
    if (!item) throw new WireError(`Item ${id} is not held.`);
    return item;
  }

  #create(id: number, reader: ByteReader): void {
    const packed = reader.counted();
    const outline = unpackOutline(packed);
    if ((id === PASSING) !== (outline.kind === "one-shot")) {
      throw new WireError(`Item ${id} cannot be a ${outline.kind}.`);
    }
    const lanes = new Int32Array(laneCountOf(outline));
    const outlineDigest = digestOfBytes(packed);
    const item = { id, outline, outlineDigest, lanes, digest: 0, rowDigests: [] };
    if (id !== PASSING) this.#keep(item);
    this.#change(item, reader);
  }

  #keep(item: HeldItem): void {
    const subject = subjectOf(item.id, item.outline);
    const [before, rival] = [this.#items.get(item.id), this.#newest.get(subject)];
    if (before && (before !== rival || before.outline.kind !== item.outline.kind)) {
      throw new WireError(`Item ${item.id} was about something else.`);
    }
    if (before) this.#discount(before);
    else if (rival) this.#listener.remove(rival.id, rival.outline);
    this.#items.set(item.id, item);
    this.#newest.set(subject, item);
  }

  #change(item: HeldItem, reader: ByteReader): void {
    const { id } = item;
    const lanes = item.lanes.slice();
    readLaneDiff(reader, lanes, item.outline.kind === "tile");
    const digest = id === PASSING ? 0 : digestOfItem(id, item.outlineDigest, lanes);
    this.#sum = (this.#sum - item.digest + digest) | 0;
    item.lanes = lanes;
    item.digest = digest;
    this.#listener.put(id, item.outline, lanes);
  }

  #row(reader: ByteReader): void {
    const start = reader.position;
    const row = readRow(reader);
    const digests = this.#newest.get(row.eid)?.rowDigests;
    if (!digests || row.part >= MAX_PARTS) throw new WireError("A row is of no known body.");
    const digest = digestOfBytes(reader.source.subarray(start, reader.position));
    this.#sum = (this.#sum - (digests[row.part] ?? 0) + digest) | 0;
    digests[row.part] = digest;
    this.#listener.row(row);
  }

  #remove(item: HeldItem): void {
    const subject = subjectOf(item.id, item.outline);
    this.#items.delete(item.id);
    this.#discount(item);
    if (this.#newest.get(subject) !== item) return;
    this.#newest.delete(subject);
    this.#listener.remove(item.id, item.outline);
  }

  #discount({ digest, rowDigests }: HeldItem): void {
    this.#sum = (this.#sum - digest) | 0;
    for (const rowDigest of rowDigests) this.#sum = (this.#sum - (rowDigest ?? 0)) | 0;
  }
}
