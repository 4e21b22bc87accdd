// A state packet: a header, then entries that bring a guest's items up to date. An item is an
// outline, which is sent whole, and lanes and rows, which are sent as they change.
import { mix, mixBytes } from "../../../../kernel/state/checksum/mixing.ts";
import type { ByteReader, ByteWriter } from "../bytes.ts";
import { STATE_MARK } from "../codec.ts";
import { WireError } from "../wire-error.ts";

/** A packet leaves this often: 30 times a second. */
export const SEND_TICKS = 2;

export interface Header {
  /** Counts a connection's packets, from 1. */
  sequence: number;
  tick: number;
  /** The guest forgets all that it holds before it reads on. */
  isFresh: boolean;
}

export function writeHeader(writer: ByteWriter, { sequence, tick, isFresh }: Header): void {
  writer.u8(STATE_MARK);
  writer.varint(2 * sequence + Number(isFresh));
  writer.varint(tick);
}

export function readHeader(reader: ByteReader): Header {
  if (reader.u8() !== STATE_MARK) throw new WireError("This is not a state packet.");
  const counted = reader.varint(2 * 0xffff_ffff);
  return { sequence: Math.floor(counted / 2), isFresh: counted % 2 === 1, tick: reader.varint() };
}

/** Each entry starts with a varint: one of these, plus `ENTRY_KINDS` times a number. */
export const Entry = {
  /** The number is an item's id. Its outline and lanes follow, in place of any that it had. */
  create: 0,
  /** The number is an item's id, and the lanes that have changed follow. */
  change: 1,
  remove: 2,
  /** That many rows follow, which name their own things. */
  rows: 3,
} as const;

export const ENTRY_KINDS = 4;

/** The id of an item that happens once, and is not kept. */
export const PASSING = 0;

export function digestOfBytes(bytes: Uint8Array): number {
  return mixBytes(1, bytes);
}

/** The hash of a guest's copy is the sum of these and of its rows' digests, in 32 bits. */
export function digestOfItem(id: number, outlineDigest: number, lanes: Int32Array): number {
  let digest = mix(outlineDigest, id);
  for (let lane = 0; lane < lanes.length; lane++) digest = mix(digest, lanes[lane]);
  return digest;
}
