// One guest's view of one realm: what it holds, and what goes into its next packet.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import type { ByteWriter } from "../wire/bytes.ts";
import { PASSING } from "../wire/state/packet.ts";
import { Backlog, Copy, distanceTo, everyTicksAt, type Viewpoint } from "./backlog.ts";
import { type Item, NOT_HELD } from "./item.ts";
import type { Share } from "./shares.ts";

/** 27 kB/s, which leaves room under 30 for framing and for control messages. */
const BYTES_PER_PACKET = 890;
/** What quiet packets leave unspent is kept, up to this. */
const MAX_SAVED_BYTES = 8192;
/** A new feed may spend this much more in its first packets, to send the world. */
const OPENING_BYTES = 262_144;
const OPENING_PACKETS = 30;
const MAX_PACKET_BYTES = 32_768;
/** For each unit of a share's weight in each packet, so that a flood costs the server no more. */
const MAX_SURVEYED = 64;
const MAX_SURVEYED_WHEN_OPENING = 1024;
/** A share's turn is this many bytes for each unit of its weight. */
const TURN_BYTES = 8;

function entriesFor({ item, version, isUnwanted }: Copy): Uint8Array {
  return isUnwanted ? item.removal() : item.entriesSince(version);
}

function byRisingPriority(a: Copy, b: Copy): number {
  return a.priority - b.priority;
}

export class Feed {
  /** The entity of the guest's player. */
  readonly player: number;
  /** The sum of the digests of all that the guest holds, once it has read the last packet. */
  hash = 0;
  readonly #viewpoint: Viewpoint = { x: 0, z: 0, tick: 0 };
  /** By the index of their shares. */
  readonly #backlogs: Backlog[] = [];
  /** The same, in the order of their turns. */
  readonly #turns: Backlog[] = [];
  #nextTurn = 0;
  #credit = OPENING_BYTES;
  #packets = 0;

  constructor(player: number) {
    this.player = player;
  }

  moveTo(position: Vec3, tick: number): void {
    this.#viewpoint.x = position[0];
    this.#viewpoint.z = position[2];
    this.#viewpoint.tick = tick;
  }

  /** Does nothing with what is for another player. */
  offer(item: Item): void {
    if (item.audience !== undefined && item.audience !== this.player) return;
    const isPassing = item.id === PASSING;
    if (isPassing && !everyTicksAt(item, distanceTo(item.place, this.#viewpoint))) return;
    const backlog = this.#backlogOf(item.share);
    const copy = new Copy(item, backlog);
    item.addCopy(copy);
    backlog.enlist(copy);
  }

  owns({ item, backlog }: Copy): boolean {
    return this.#backlogs[item.share.index] === backlog;
  }

  /** Writes the entries of the next packet. */
  fill(writer: ByteWriter): void {
    const isOpening = this.#packets++ < OPENING_PACKETS;
    this.#credit += BYTES_PER_PACKET;
    if (!isOpening) this.#credit = Math.min(this.#credit, MAX_SAVED_BYTES);
    const allowed = Math.min(this.#credit, MAX_PACKET_BYTES);

    let wanted = 0;
    for (const backlog of this.#turns) {
      backlog.isSaving = backlog.shortfall > allowed;
      if (backlog.isSaving) {
        wanted = Number.POSITIVE_INFINITY;
        continue;
      }
      backlog.shortfall = 0;
      backlog.survey(backlog.weight * (isOpening ? MAX_SURVEYED_WHEN_OPENING : MAX_SURVEYED));
      const { due } = backlog;
      if (due.length === 0) backlog.savings = 0;
      for (let index = 0; index < due.length && wanted <= allowed; index++) {
        wanted += entriesFor(due[index]).length;
      }
    }
    if (wanted > allowed) this.#credit -= this.#shareOut(allowed, writer);
    else {
      for (const backlog of this.#turns) {
        for (const copy of backlog.due) this.#write(copy, writer);
        backlog.savings = 0;
      }
      this.#credit -= wanted;
    }
  }

  /**
   * Deficit round robin. Bytes are charged as they are handed out, so a huge entry is paid for
   * before it is sent, and never out of another share's turn. Gives the bytes charged.
   */
  #shareOut(allowed: number, writer: ByteWriter): number {
    const turns = this.#turns;
    let waiting = 0;
    for (const { due } of turns) {
      if (due.length > 0) waiting++;
      if (due.length > 1) due.sort(byRisingPriority);
    }
    let charged = 0;
    while (waiting > 0 && charged < allowed) {
      this.#nextTurn = (this.#nextTurn + 1) % turns.length;
      const backlog = turns[this.#nextTurn];
      if (backlog.due.length === 0) continue;
      charged += backlog.weight * TURN_BYTES;
      backlog.savings += backlog.weight * TURN_BYTES;
      backlog.shortfall -= backlog.weight * TURN_BYTES;
      if (backlog.isSaving || !this.#spendSavings(backlog, writer)) continue;
      waiting--;
      charged -= backlog.savings;
      backlog.savings = 0;
    }
    return charged;
  }

  /** Whether that was enough for all that is due. */
  #spendSavings(backlog: Backlog, writer: ByteWriter): boolean {
    const { due } = backlog;
    while (due.length > 0) {
      const { length } = entriesFor(due[due.length - 1]);
      backlog.shortfall = length - backlog.savings;
      if (backlog.shortfall > 0) return false;
      backlog.savings -= length;
      this.#write(due.pop() as Copy, writer);
    }
    return true;
  }

  #write(copy: Copy, writer: ByteWriter): void {
    const { item, isUnwanted, everyTicks } = copy;
    const { tick } = this.#viewpoint;
    writer.bytes(entriesFor(copy));
    const digest = isUnwanted || item.id === PASSING ? 0 : item.digest;
    this.hash = (this.hash - copy.digest + digest) | 0;
    copy.digest = digest;
    copy.version = isUnwanted ? NOT_HELD : item.version;
    // Packets leave on even ticks, so an odd interval is kept by carrying the tick that is over.
    copy.dueTick = Math.max(Math.min(copy.dueTick, tick), tick - 1) + everyTicks;
  }

  #backlogOf({ index, weight }: Share): Backlog {
    if (!this.#backlogs[index]) {
      this.#backlogs[index] = new Backlog(weight, this.#viewpoint);
      this.#turns.push(this.#backlogs[index]);
    }
    return this.#backlogs[index];
  }
}
