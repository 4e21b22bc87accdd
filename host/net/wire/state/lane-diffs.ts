// Lanes come in groups of 8. A diff has a bit for each group, a byte for each group that has
// changed, and then a varint for each lane that has.
import type { ByteReader, ByteWriter } from "../bytes.ts";

const GROUP = 8;

const masks: number[] = [];

/**
 * Writes the lanes whose `changedAt` is after `since`. If they are smooth, as a tile's cells are,
 * each is written as a step from the one before.
 */
export function writeLaneDiff(
  writer: ByteWriter,
  lanes: Int32Array,
  changedAt: Uint32Array,
  since: number,
  isSmooth: boolean,
): void {
  const groups = Math.ceil(lanes.length / GROUP);
  for (let group = 0; group < groups; group++) masks[group] = 0;
  for (let lane = 0; lane < lanes.length; lane++) {
    if (changedAt[lane] > since) masks[lane >> 3] |= 1 << (lane % GROUP);
  }
  for (let group = 0; group < groups; group++) writer.bits(masks[group] === 0 ? 0 : 1, 1);
  writer.align();
  for (let group = 0; group < groups; group++) if (masks[group] !== 0) writer.u8(masks[group]);
  let last = 0;
  for (let lane = 0; lane < lanes.length; lane++) {
    if (changedAt[lane] <= since) continue;
    writer.signed(lanes[lane] - last);
    if (isSmooth) last = lanes[lane];
  }
}

/** Changes `lanes` in place. */
export function readLaneDiff(reader: ByteReader, lanes: Int32Array, isSmooth: boolean): void {
  const groups = Math.ceil(lanes.length / GROUP);
  for (let group = 0; group < groups; group++) masks[group] = reader.bits(1);
  reader.align();
  for (let group = 0; group < groups; group++) if (masks[group] !== 0) masks[group] = reader.u8();
  let last = 0;
  for (let lane = 0; lane < lanes.length; lane++) {
    if ((masks[lane >> 3] & (1 << (lane % GROUP))) === 0) continue;
    lanes[lane] = last + reader.signed();
    if (isSmooth) last = lanes[lane];
  }
}
