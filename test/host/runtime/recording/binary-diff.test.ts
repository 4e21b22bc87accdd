import fc from "fast-check";
import { expect, test } from "vitest";
import { applyDiff, makeDiff } from "../../../../host/runtime/recording/binary-diff.ts";
import { KeyframePacker } from "../../../../host/runtime/recording/keyframes.ts";

function noise(length: number, seed: number) {
  let state = seed;
  return Uint8Array.from({ length }, () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    return state >>> 24;
  });
}

const joined = (...parts: Uint8Array[]) => new Uint8Array(Buffer.concat(parts));

test("a diff rebuilds any rearrangement of its base", () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 40 }),
    fc.nat(600).map((length) => new Uint8Array(length)),
    fc.tuple(fc.nat(600), fc.nat(3)).map(([length, seed]) => noise(length, seed)),
  );
  const bytes = fc.array(piece, { maxLength: 6 }).map((parts) => joined(...parts));
  const holds = (base, target) =>
    Buffer.from(target).equals(applyDiff(base, makeDiff(base, target), target.length));
  fc.assert(fc.property(bytes, bytes, holds), { seed: 1, numRuns: 500 });
});

test("bytes that have only moved cost a step, and a changed byte costs a step and itself", () => {
  const base = noise(100_000, 1);
  // A count of 4 bytes, and steps of 12.
  expect(makeDiff(base, base)).toHaveLength(4 + 12);
  const swapped = joined(base.subarray(60_001), base.subarray(0, 60_001));
  expect(makeDiff(base, swapped)).toHaveLength(4 + 2 * 12);
  expect(makeDiff(base, base.with(5000, base[5000] ^ 1))).toHaveLength(4 + 2 * 12 + 1);
});

test("a diff that has been tampered with gives the right size or nothing", () => {
  const base = noise(300, 1);
  const target = joined(base.subarray(100), noise(9, 2), base.subarray(0, 80));
  const diff = makeDiff(base, target);
  for (let at = 0; at < diff.length; at++) {
    expect(applyDiff(base, diff.subarray(0, at), target.length)).toBeUndefined();
    const patched = applyDiff(base, diff.with(at, diff[at] ^ 0x80), target.length);
    expect([undefined, target.length]).toContain(patched?.length);
  }
  expect(applyDiff(base.subarray(1), diff, target.length)).toBeUndefined();
  expect(applyDiff(base, diff, target.length + 1)).toBeUndefined();
});

test("a section is a diff only where that is smaller, and every twelfth keyframe is whole", () => {
  const packer = new KeyframePacker();
  const diffed = Array.from({ length: 14 }, (_, index) => {
    const steady = noise(5000, 0).with(index, 0);
    const packed = packer.pack(new Map(Object.entries({ steady, wild: noise(5000, index + 1) })));
    return [...packed].filter(([, { patchedSize }]) => patchedSize).map(([name]) => name);
  });
  expect(diffed).toEqual([[], ...Array(11).fill(["steady"]), [], ["steady"]]);
});
