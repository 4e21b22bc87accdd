import { Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { PlaybackClock } from "../../../../host/client/render/motion/playback-clock.ts";
import { Track } from "../../../../host/client/render/motion/track.ts";

const TICK_MS = 1000 / 60;

/** Each sample is a tick, the tick of the frame before, and x. */
function trackOf(...samples) {
  const track = new Track();
  for (const [tick, previous, x] of samples) {
    track.add(tick, previous, new Vector3(x, 0, 0), new Quaternion());
  }
  return track;
}

test("a pose between two frames is between their poses, across skipped ticks too", () => {
  expect(trackOf([0, 0, 0], [4, 0, 2]).at(1).position.x).toBe(0.5);
  const turning = trackOf([0, 0, 0]);
  turning.add(1, 0, new Vector3(), new Quaternion(0, 1, 0, 0));
  expect(turning.at(0.5).rotation.y).toBeCloseTo(Math.SQRT1_2);
});

test("a thing that wakes starts to move from the frame before, not from when it last moved", () => {
  const track = trackOf([0, 0, 0], [100, 99, 1]);
  expect([98, 99.5, 100, 200].map((tick) => track.at(tick).position.x)).toEqual([0, 0.5, 1, 1]);
});

test("a teleport is not shown on the way, and a pose that is not a number is ignored", () => {
  expect(trackOf([0, 0, 0], [1, 0, 500]).at(0.5).position.x).toBe(500);
  expect(trackOf([0, 0, 2], [1, 0, Number.NaN]).at(1).position.x).toBe(2);
});

test.each([1, 3])("frames %i ticks apart, with jitter, play smoothly at 144 Hz", (gap) => {
  const clock = new PlaybackClock();
  const arrivalMs = (tick) => 5000 + tick * TICK_MS + 4 * Math.sin(tick * 12.9898) + 4;
  const stepMs = 1000 / 144;
  let [next, shown] = [0, 0];
  for (let nowMs = 5010; nowMs < 15_000; nowMs += stepMs) {
    for (; arrivalMs(next) <= nowMs; next += gap) clock.arrived(next, arrivalMs(next));
    const tick = clock.tickAt(nowMs);
    if (nowMs > 10_000) {
      expect(Math.abs(((tick - shown) * TICK_MS) / stepMs - 1)).toBeLessThan(0.05);
      expect((nowMs - 5000) / TICK_MS - tick).toBeLessThan(gap + 1.5);
    }
    shown = tick;
  }
});

test("the clock waits through a pause, and does not race or run back after it", () => {
  const clock = new PlaybackClock();
  clock.arrived(60, 1000);
  expect(clock.tickAt(9000)).toBe(60);
  const shown = [61, 62, 63, 64].map((tick) => {
    const nowMs = 9000 + (tick - 61) * TICK_MS;
    clock.arrived(tick, nowMs);
    return Math.round(clock.tickAt(nowMs));
  });
  expect(shown).toEqual([60, 60, 61, 62]);
});
