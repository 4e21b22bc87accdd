import { ByteWriter } from "../wire/bytes.ts";
import { writeLaneDiff } from "../wire/state/lane-diffs.ts";
import { type Outline, packOutline } from "../wire/state/outlines.ts";
import { digestOfBytes, digestOfItem, ENTRY_KINDS, Entry } from "../wire/state/packet.ts";
import type { Copy } from "./backlog.ts";
import type { Cadence } from "./cadences.ts";
import type { Share } from "./shares.ts";

/** A disc on the ground plane. Several items may share one, which its source keeps up to date. */
export interface Place {
  x: number;
  z: number;
  radiusM: number;
}

export interface Terms {
  share: Share;
  cadence: Cadence;
  /** Without one, it is near everyone. */
  place?: Place;
  /** The entity of the one player who is sent it. */
  audience?: number;
}

interface Row {
  bytes: Uint8Array;
  digest: number;
  version: number;
}

interface Made {
  since: number;
  entries: Uint8Array;
  next: Made | undefined;
}

/** The version of an item that a guest does not hold. */
export const NOT_HELD = 0;

const NO_BYTES = new Uint8Array(0);
const writer = new ByteWriter();

export function isSameList(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/**
 * One piece of replicated state, as the wire carries it. It knows the version in which each lane
 * and row last changed, so one number says all that a guest lacks, and guests that lack the same
 * are sent the same bytes.
 */
export class Item {
  readonly id: number;
  readonly share: Share;
  readonly place: Place | undefined;
  readonly audience: number | undefined;
  cadence: Cadence;
  version = NOT_HELD;
  isGone = false;
  /** If it has one, it may have changed, and this finds out. It is put off until a guest is near. */
  refresh: (() => void) | undefined;
  #copies: Copy[] = [];
  /** Those of them that are in no backlog, because they were up to date. */
  #settled: Copy[] = [];
  #outline: Uint8Array = NO_BYTES;
  #outlineVersion = NOT_HELD;
  #outlineDigest = 0;
  #isSmooth = false;
  #lanes = new Int32Array(0);
  #changedAt = new Uint32Array(0);
  #lanesVersion = NOT_HELD;
  #lanesDigest: number | undefined;
  #rows: (Row | undefined)[] = [];
  #rowsDigest = 0;
  /** Those made of this version, each with the version that it starts from. */
  #made: Made | undefined;

  constructor(id: number, { share, cadence, place, audience }: Terms) {
    this.id = id;
    this.share = share;
    this.cadence = cadence;
    this.place = place;
    this.audience = audience;
  }

  get digest(): number {
    this.#lanesDigest ??= digestOfItem(this.id, this.#outlineDigest, this.#lanes);
    return (this.#lanesDigest + this.#rowsDigest) | 0;
  }

  /** A different outline is sent whole, and drops the rows. */
  set(outline: Outline, lanes: ArrayLike<number>): void {
    const packed = packOutline(outline);
    if (!isSameList(packed, this.#outline)) {
      this.#outline = packed;
      this.#outlineDigest = digestOfBytes(packed);
      this.#isSmooth = outline.kind === "tile";
      this.#lanes = new Int32Array(lanes.length);
      this.#changedAt = new Uint32Array(lanes.length);
      this.#lanesDigest = undefined;
      this.dropRows();
    }
    this.setLanes(lanes);
  }

  /** As many whole numbers as it has lanes. */
  setLanes(values: ArrayLike<number>): void {
    const lanes = this.#lanes;
    const next = this.version + 1;
    for (let lane = 0; lane < lanes.length; lane++) {
      if (lanes[lane] === (values[lane] | 0)) continue;
      lanes[lane] = values[lane];
      this.#changedAt[lane] = next;
      this.#lanesVersion = next;
    }
    if (this.#lanesVersion !== next) return;
    this.#lanesDigest = undefined;
    this.#advance();
  }

  setRow(part: number, bytes: Uint8Array): void {
    const before = this.#rows[part];
    if (before && isSameList(before.bytes, bytes)) return;
    const digest = digestOfBytes(bytes);
    this.#rowsDigest = (this.#rowsDigest - (before?.digest ?? 0) + digest) | 0;
    this.#rows[part] = { bytes, digest, version: this.#advance() };
  }

  /** No entry takes a row away, so the item is sent whole again. */
  dropRows(): void {
    this.#rows = [];
    this.#rowsDigest = 0;
    this.#outlineVersion = this.#advance();
    this.#hurry();
  }

  end(): void {
    this.isGone = true;
    this.unsettle();
    this.#hurry();
  }

  addCopy(copy: Copy): void {
    this.#copies.push(copy);
  }

  dropCopies(isDropped: (copy: Copy) => boolean): void {
    this.#copies = this.#copies.filter((copy) => !isDropped(copy));
    this.#settled = this.#settled.filter((copy) => !isDropped(copy));
  }

  /** It has left its backlog, and goes back when there is a change. */
  settle(copy: Copy): void {
    this.#settled.push(copy);
  }

  /** Puts each copy that was up to date into its guest's backlog. */
  unsettle(): void {
    for (let copy = this.#settled.pop(); copy; copy = this.#settled.pop())
      copy.backlog.enlist(copy);
  }

  /** What brings a copy of that version up to date. */
  entriesSince(version: number): Uint8Array {
    const since = version < this.#outlineVersion ? NOT_HELD : version;
    for (let made = this.#made; made; made = made.next)
      if (made.since === since) return made.entries;
    this.#writeLanes(since);
    this.#writeRows(since);
    const entries = writer.take();
    this.#made = { since, entries, next: this.#made };
    return entries;
  }

  removal(): Uint8Array {
    writer.varint(this.id * ENTRY_KINDS + Entry.remove);
    return writer.take();
  }

  #writeLanes(since: number): void {
    if (since === NOT_HELD) {
      writer.varint(this.id * ENTRY_KINDS + Entry.create);
      writer.counted(this.#outline);
    } else if (this.#lanesVersion > since) writer.varint(this.id * ENTRY_KINDS + Entry.change);
    else return;
    writeLaneDiff(writer, this.#lanes, this.#changedAt, since, this.#isSmooth);
  }

  #writeRows(since: number): void {
    let count = 0;
    for (const row of this.#rows) if (row && row.version > since) count++;
    if (count === 0) return;
    writer.varint(count * ENTRY_KINDS + Entry.rows);
    for (const row of this.#rows) if (row && row.version > since) writer.bytes(row.bytes);
  }

  /** A new outline or a removal does not wait for the item's cadence. */
  #hurry(): void {
    for (const copy of this.#copies) copy.backlog.hurry(copy);
  }

  #advance(): number {
    this.#made = undefined;
    this.unsettle();
    return ++this.version;
  }
}
