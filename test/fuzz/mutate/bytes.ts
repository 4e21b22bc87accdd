import type { Dice } from "../dice.ts";

const EDGE_BYTES = [0, 1, 2, 0x3f, 0x40, 0x7f, 0x80, 0xc0, 0xfe, 0xff];
const EDGE_RUNS = [
  Int32Array.of(0),
  Int32Array.of(-1),
  Int32Array.of(0x7fff_ffff),
  Float32Array.of(Number.NaN),
  Float32Array.of(-Infinity),
  Float32Array.of(3e38),
  Float32Array.of(1e-45),
  Float64Array.of(1e300),
  Uint8Array.of(0xff, 0xff, 0xff, 0xff, 0x0f),
].map(({ buffer }) => new Uint8Array(buffer));

export function spliced(bytes: Uint8Array, at: number, count: number, insert: ArrayLike<number>) {
  const parts = [bytes.subarray(0, at), Uint8Array.from(insert), bytes.subarray(at + count)];
  return new Uint8Array(Buffer.concat(parts));
}

/** A copy with one edit, which most often keeps its length. */
export function mutateBytes(bytes: Uint8Array, dice: Dice): Uint8Array {
  const at = dice.below(bytes.length);
  const overwrite = (run: ArrayLike<number>, start = at) =>
    spliced(bytes, start, run.length, run).slice(0, bytes.length);
  const excerpt = () => bytes.subarray(dice.below(bytes.length)).subarray(0, 1 + dice.below(16));
  const inPlace = [
    () => overwrite([bytes[at] ^ (1 << dice.below(8))]),
    () => overwrite([bytes[at] + dice.pick([-1, 1])]),
    () => overwrite([dice.below(256)]),
    () => overwrite([dice.pick(EDGE_BYTES)]),
    () => overwrite(dice.pick(EDGE_RUNS), at & ~3),
    () => overwrite(excerpt()),
  ];
  const resizing = [
    () => spliced(bytes, at, 1 + dice.below(8), []),
    () => spliced(bytes, at, 0, dice.oneIn(2) ? excerpt() : dice.pick(EDGE_RUNS)),
    () => bytes.slice(0, at),
  ];
  return dice.pick(dice.oneIn(6) ? resizing : inPlace)();
}
