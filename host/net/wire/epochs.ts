// An epoch counts an entity's changes of owner. It has 16 bits and wraps, as in RFC 1982.

export const MAX_EPOCH = 0xffff;
const HALF_RANGE = 0x8000;

/** An entity, under one spell of ownership. */
export interface EntityRef {
  eid: number;
  epoch: number;
}

export function nextEpoch(epoch: number): number {
  return (epoch + 1) & MAX_EPOCH;
}

/** Of two that are exactly half the range apart, neither is newer. */
export function isNewerEpoch(epoch: number, than: number): boolean {
  const ahead = (epoch - than) & MAX_EPOCH;
  return ahead > 0 && ahead < HALF_RANGE;
}
