// One guest's connection: its packets, its acknowledgements and its fresh starts.
import type { Player } from "../../../kernel/players/player.ts";
import { ByteWriter } from "../wire/bytes.ts";
import type { FromGuest } from "../wire/guest-messages.ts";
import type { Link } from "../wire/link.ts";
import { writeHeader } from "../wire/state/packet.ts";
import { Feed } from "./feed.ts";
import type { RealmCapture } from "./realm-capture.ts";

export type Outlet = Pick<Link, "send" | "bufferedBytes">;

export interface GuestStatus {
  /** How long it has left a packet unacknowledged, or been unable to take one. */
  silentTicks: number;
  /** As of its last acknowledgement, if there has been one. */
  roundTripTicks: number | undefined;
  resyncs: number;
  sentBytes: number;
}

interface Sent {
  sequence: number;
  tick: number;
  /** Undefined once a fresh start has made it moot. */
  hash: number | undefined;
}

/** Past either, nothing is sent. Changes then merge in the backlog, which has a bounded size. */
const MAX_UNACKNOWLEDGED = 60;
const MAX_BUFFERED_BYTES = 65_536;
/** The wait between one guest's resyncs doubles each time, from the first to the last. */
const RESYNC_GAP_TICKS = { first: 120, last: 3600 };

const writer = new ByteWriter();

export class Subscriber {
  readonly #outlet: Outlet;
  readonly #unacknowledged: Sent[] = [];
  #watching: { realm: RealmCapture; feed: Feed } | undefined;
  #isFresh = false;
  #sequence = 0;
  #blockedSince: number | undefined;
  #roundTripTicks: number | undefined;
  #sentBytes = 0;
  #resyncs = 0;
  #isResyncOwed = false;
  #nextResyncTick = 0;

  constructor(outlet: Outlet) {
    this.#outlet = outlet;
  }

  statusAt(tick: number): GuestStatus {
    const since = Math.min(this.#unacknowledged[0]?.tick ?? tick, this.#blockedSince ?? tick);
    return {
      silentTicks: tick - since,
      roundTripTicks: this.#roundTripTicks,
      resyncs: this.#resyncs,
      sentBytes: this.#sentBytes,
    };
  }

  /** One for a packet that is not waiting for it is ignored. */
  acknowledge({ sequence, hash }: FromGuest<"ack">, tick: number): void {
    const waiting = this.#unacknowledged;
    const index = sequence - (waiting[0]?.sequence ?? Number.POSITIVE_INFINITY);
    if (index < 0 || index >= waiting.length) return;
    const sent = waiting[index];
    waiting.splice(0, index + 1);
    this.#roundTripTicks = tick - sent.tick;
    if (sent.hash !== undefined && sent.hash !== hash) this.oweResync();
  }

  oweResync(): void {
    this.#isResyncOwed = true;
  }

  /** Gives whether it has begun afresh: in another realm, as another entity or for a resync. */
  watch(realm: RealmCapture, { entity, position }: Player, tick: number): boolean {
    const isElsewhere = this.#watching?.realm !== realm || this.#watching.feed.player !== entity;
    const resyncs = !isElsewhere && this.#isResyncOwed && tick >= this.#nextResyncTick;
    if (resyncs) {
      const { first, last } = RESYNC_GAP_TICKS;
      this.#nextResyncTick = tick + Math.min(first * 2 ** this.#resyncs++, last);
    } else if (!isElsewhere) {
      this.#watching?.feed.moveTo(position, tick);
      return false;
    }
    this.close();
    const feed = new Feed(entity);
    feed.moveTo(position, tick);
    realm.ledger.open(feed);
    this.#watching = { realm, feed };
    this.#isFresh = true;
    this.#isResyncOwed = false;
    for (const sent of this.#unacknowledged) sent.hash = undefined;
    return true;
  }

  send(tick: number): void {
    const feed = this.#watching?.feed;
    if (!feed) return;
    const isBehind = this.#unacknowledged.length >= MAX_UNACKNOWLEDGED;
    if (isBehind || this.#outlet.bufferedBytes > MAX_BUFFERED_BYTES) {
      this.#blockedSince ??= tick;
      return;
    }
    const sequence = ++this.#sequence;
    // All guests share it, and a failure may have left part of another's packet.
    writer.length = 0;
    writeHeader(writer, { sequence, tick, isFresh: this.#isFresh });
    feed.fill(writer);
    this.#isFresh = false;
    this.#blockedSince = undefined;
    this.#unacknowledged.push({ sequence, tick, hash: feed.hash >>> 0 });
    this.#sentBytes += writer.length;
    this.#outlet.send(writer.take());
  }

  close(): void {
    this.#watching?.realm.ledger.close(this.#watching.feed);
    this.#watching = undefined;
  }
}
