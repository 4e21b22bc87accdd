// A diff is a list of steps: some new bytes, then a run copied from the base. Runs are found even
// when they have moved, as most of Rapier's snapshot does whenever a contact comes or goes.
// Making or applying one takes time in proportion to the bytes, whatever they are.

/** The base is indexed in blocks of this size. */
const BLOCK_BYTES = 16;
/** A shorter run costs more to describe than it saves. */
const MIN_RUN_BYTES = 12;
/** After a run this long, the next one is first looked for at the same distance. */
const TRUSTED_RUN_BYTES = 256;
/** Three little-endian 32-bit numbers: new bytes, the run's length, and its change of distance. */
const STEP_BYTES = 12;

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function hashBlock(view: DataView, start: number): number {
  let hash = 0;
  for (let at = start; at < start + BLOCK_BYTES; at += 4) {
    hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(at, true), 0x9e37_79b1);
  }
  return hash;
}

/** Where in the base a block may be found. Of blocks that share a slot, it keeps the first. */
class BlockIndex {
  readonly #starts: Int32Array;
  readonly #shift: number;

  constructor(base: DataView) {
    const blocks = Math.floor(base.byteLength / BLOCK_BYTES);
    this.#shift = Math.clz32(Math.max(blocks, 1));
    this.#starts = new Int32Array(1 << (32 - this.#shift));
    for (let start = (blocks - 1) * BLOCK_BYTES; start >= 0; start -= BLOCK_BYTES) {
      this.#starts[hashBlock(base, start) >>> this.#shift] = start;
    }
  }

  guess(target: DataView, start: number): number {
    return this.#starts[hashBlock(target, start) >>> this.#shift];
  }
}

function runLength(base: DataView, from: number, target: DataView, to: number): number {
  const most = Math.min(base.byteLength - from, target.byteLength - to);
  let length = 0;
  while (length + 4 <= most && base.getInt32(from + length) === target.getInt32(to + length)) {
    length += 4;
  }
  while (length < most && base.getUint8(from + length) === target.getUint8(to + length)) length++;
  return length;
}

interface Run {
  from: number;
  to: number;
  length: number;
}

function findRuns(base: Uint8Array, target: Uint8Array): Run[] {
  const [baseView, targetView] = [viewOf(base), viewOf(target)];
  const runs: Run[] = [];
  let index: BlockIndex | undefined;
  let distance = 0;
  let covered = 0;
  for (let to = 0; to + BLOCK_BYTES <= target.length; ) {
    let from = to + distance;
    let length = runLength(baseView, from, targetView, to);
    if (length < TRUSTED_RUN_BYTES) {
      index ??= new BlockIndex(baseView);
      const guess = index.guess(targetView, to);
      const guessedLength = runLength(baseView, guess, targetView, to);
      if (guessedLength > length + STEP_BYTES) [from, length] = [guess, guessedLength];
    }
    if (length < MIN_RUN_BYTES) {
      to++;
      continue;
    }
    const end = to + length;
    for (; to > covered && from > 0 && base[from - 1] === target[to - 1]; to--) from--;
    runs.push({ from, to, length: end - to });
    if (end - to >= TRUSTED_RUN_BYTES) distance = from - to;
    to = end;
    covered = end;
  }
  if (covered < target.length) runs.push({ from: 0, to: target.length, length: 0 });
  return runs;
}

/** The count of steps, the steps, and then all their new bytes, since like compresses with like. */
export function makeDiff(base: Uint8Array, target: Uint8Array): Uint8Array {
  const runs = findRuns(base, target);
  const copied = runs.reduce((total, { length }) => total + length, 0);
  let newAt = 4 + runs.length * STEP_BYTES;
  const diff = new Uint8Array(newAt + target.length - copied);
  const view = viewOf(diff);
  view.setUint32(0, runs.length, true);
  let covered = 0;
  let distance = 0;
  for (const [step, { from, to, length }] of runs.entries()) {
    const at = 4 + step * STEP_BYTES;
    view.setUint32(at, to - covered, true);
    view.setUint32(at + 4, length, true);
    view.setInt32(at + 8, from - to - distance, true);
    diff.set(target.subarray(covered, to), newAt);
    newAt += to - covered;
    covered = to + length;
    distance = from - to;
  }
  return diff;
}

/** Undefined unless the diff fits the base and gives exactly `size` bytes. */
export function applyDiff(
  base: Uint8Array,
  diff: Uint8Array,
  size: number,
): Uint8Array | undefined {
  const view = viewOf(diff);
  const stepsEnd = diff.length < 4 ? Infinity : 4 + view.getUint32(0, true) * STEP_BYTES;
  if (stepsEnd > diff.length) return undefined;
  const target = new Uint8Array(size);
  let newAt = stepsEnd;
  let covered = 0;
  let distance = 0;
  for (let at = 4; at < stepsEnd; at += STEP_BYTES) {
    const to = covered + view.getUint32(at, true);
    const length = view.getUint32(at + 4, true);
    distance += view.getInt32(at + 8, true);
    const from = to + distance;
    const newEnd = newAt + to - covered;
    const fitsBase = from >= 0 && from + length <= base.length;
    if (!fitsBase || newEnd > diff.length || to + length > size) return undefined;
    target.set(diff.subarray(newAt, newEnd), covered);
    target.set(base.subarray(from, from + length), to);
    newAt = newEnd;
    covered = to + length;
  }
  return covered === size && newAt === diff.length ? target : undefined;
}
