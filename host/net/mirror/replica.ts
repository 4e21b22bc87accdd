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
  outline: Outline;
  outlineDigest: number;
  lanes: Int32Array;
  digest: number;
  /** By part. */
  rowDigests: number[];
}

export class Replica {
  #sum = 0;
  readonly #listener: ReplicaListener;
  readonly #items = new Map<number, HeldItem>();
  readonly #things = new Map<number, HeldItem>();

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
      else if (kind === Entry.change) this.#change(number, this.#held(number), reader);
      else if (kind === Entry.rows) for (let row = 0; row < number; row++) this.#row(reader);
      else this.#listener.remove(number, this.#forget(number).outline);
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
    const before = this.#items.has(id) ? this.#forget(id).outline : outline;
    if (before.kind !== outline.kind || (id === PASSING) !== (outline.kind === "one-shot")) {
      throw new WireError(`Item ${id} cannot be a ${outline.kind}.`);
    }
    const lanes = new Int32Array(laneCountOf(outline));
    const item = {
      outline,
      outlineDigest: digestOfBytes(packed),
      lanes,
      digest: 0,
      rowDigests: [],
    };
    if (id !== PASSING) this.#items.set(id, item);
    if (outline.kind === "thing") this.#things.set(outline.eid, item);
    this.#change(id, item, reader);
  }

  #change(id: number, item: HeldItem, reader: ByteReader): void {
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
    const digests = this.#things.get(row.eid)?.rowDigests;
    if (!digests || row.part >= MAX_PARTS) throw new WireError("A row is of no known body.");
    const digest = digestOfBytes(reader.source.subarray(start, reader.position));
    this.#sum = (this.#sum - (digests[row.part] ?? 0) + digest) | 0;
    digests[row.part] = digest;
    this.#listener.row(row);
  }

  #forget(id: number): HeldItem {
    const item = this.#held(id);
    this.#items.delete(id);
    if (item.outline.kind === "thing") this.#things.delete(item.outline.eid);
    this.#sum = item.rowDigests.reduce(
      (sum, digest) => (sum - digest) | 0,
      (this.#sum - item.digest) | 0,
    );
    return item;
  }
}
