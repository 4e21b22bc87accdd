import { expect, test } from "vitest";
import { drawingSize, QUALITIES, QualityGovernor } from "../../../../host/client/render/quality.ts";

/** Gives the rank after each frame, on a machine whose frames take `costMs(rank)`. */
function play(governor, seconds, costMs) {
  const ranks = [];
  for (let leftMs = seconds * 1000; leftMs > 0; ) {
    const tookMs = costMs(QUALITIES.indexOf(governor.quality));
    governor.frameTook(tookMs);
    ranks.push(QUALITIES.indexOf(governor.quality));
    leftMs -= tookMs;
  }
  return ranks;
}

test("crawling frames reach the lowest quality in seconds, and quick ones climb back", () => {
  const governor = new QualityGovernor();
  expect(play(governor, 3, () => 400).at(-1)).toBe(QUALITIES.length - 1);
  expect(play(governor, 60, () => 16.7).at(-1)).toBe(0);
});

test("one long wait, or a steady 30 frames a second, costs no quality", () => {
  const governor = new QualityGovernor();
  governor.frameTook(60_000);
  expect(new Set(play(governor, 20, () => 33.4))).toEqual(new Set([0]));
});

test("a machine between two qualities tries the better one less and less often", () => {
  const ranks = play(new QualityGovernor(), 600, (rank) => (rank < 3 ? 50 : 16.7));
  const rises = ranks.filter((rank, at) => rank < ranks[at - 1]);
  expect(rises).toEqual(Array(6).fill(2));
});

test("a large canvas is drawn smaller in the same shape, and a small one as it is", () => {
  const quality = { ...QUALITIES[0], maxPixels: 960 * 540 };
  expect(drawingSize(3840, 2160, quality)).toEqual([960, 540]);
  expect(drawingSize(300, 200, quality)).toEqual([300, 200]);
});
