import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Pacer } from "../../../host/runtime/pacer.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function runningPacer() {
  const bursts: number[] = [];
  const pacer = new Pacer((ticks) => bursts.push(ticks));
  pacer.setRunning(true);
  return { pacer, bursts };
}

test("ten seconds hold 600 ticks, though timers count whole milliseconds", () => {
  const { pacer, bursts } = runningPacer();
  pacer.setRunning(true);
  vi.advanceTimersByTime(9999);
  expect(bursts).toEqual(Array(600).fill(1));
});

test("after a long stall it runs six ticks and gives up the rest", () => {
  const { bursts } = runningPacer();
  const now = performance.now.bind(performance);
  const stalled = vi.spyOn(performance, "now").mockImplementation(() => now() + 60_005);
  vi.advanceTimersByTime(20);
  stalled.mockRestore();
  expect(bursts).toEqual([6, 1]);
});

test("time spent paused is not made up", () => {
  const { pacer, bursts } = runningPacer();
  pacer.setRunning(false);
  vi.advanceTimersByTime(5000);
  pacer.setRunning(true);
  vi.advanceTimersByTime(1);
  expect(bursts).toEqual([1]);
});

test.each([
  ["stops", false, 0],
  ["restarts", true, 1],
])("a step that %s it leaves no stray timer", (_, isRunning, timers) => {
  const pacer = new Pacer(() => pacer.setRunning(isRunning));
  pacer.setRunning(true);
  vi.advanceTimersToNextTimer();
  expect(vi.getTimerCount()).toBe(timers);
});
