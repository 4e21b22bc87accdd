import { expect, test } from "vitest";
import { processorShare } from "../../../host/runtime/processor-share.ts";
import { World } from "../../../host/runtime/world.ts";
import { startWorld, watModSet } from "../../fixtures/wat-world.ts";
import { NEIGHBOUR } from "./neighbour.ts";

const hog = {
  systems: { main: { run: `(drop (call $random.next)) (call $log.write (text "busy"))` } },
};
const modSet = watModSet({ busy: hog, good: NEIGHBOUR });

/** The clock moves only while `busy` runs, by `msAt` that tick. */
function timed(msAt: (tick: number) => number, mods = modSet) {
  let nowMs = 0;
  const inputs = [];
  const run = startWorld(mods, {
    clock: () => nowMs,
    onLog({ mod, tick }) {
      if (mod === "busy") nowMs += msAt(tick);
    },
    onInput: (input, tick) => inputs.push({ input, tick }),
  });
  run.place("good:class/cart");
  return { ...run, inputs, pause: (ms: number) => (nowMs += ms) };
}

test("a persistent hog is suspended through an input, and its neighbour is not", () => {
  const run = timed(() => 116);
  run.step(30);
  // 100 ms over its 16 each tick passes 1,500 ms in the sixteenth.
  expect(run.inputs).toEqual([{ input: { kind: "suspend-slow-mod", mod: "busy" }, tick: 16 }]);
  expect(run.report("busy")).toMatchObject({
    status: "suspended",
    faults: [{ kind: "time", tick: 16 }],
  });
  expect(run.report("good")).toMatchObject({ status: "running", faults: [] });
});

test("replaying the inputs with no clock gives the same hash and reports", () => {
  const live = timed(() => 860);
  live.step(20);
  const replayWith = (inputs) => {
    const { world, place } = startWorld(modSet);
    place("good:class/cart");
    while (world.tick < 20) {
      for (const { input, tick } of inputs) if (tick === world.tick) world.queueInput(input);
      world.step();
    }
    return world;
  };
  expect(replayWith(live.inputs).hash()).toBe(live.world.hash());
  expect(replayWith(live.inputs).mods()).toEqual(live.world.mods());
  expect(replayWith([]).hash()).not.toBe(live.world.hash());
});

test.each([
  ["an hour's pause in one call", (tick) => (tick === 3 ? 3_600_000 : 1)],
  ["a long pause every second", (tick) => (tick % 60 === 0 ? 5000 : 1)],
  ["steady work within the allowance", () => 16],
])("%s blames nobody", (_, msAt) => {
  const run = timed(msAt);
  run.step(600);
  expect(run.inputs).toEqual([]);
});

test("time between ticks is no mod's", () => {
  const run = timed(() => 0);
  for (let tick = 0; tick < 20; tick++) {
    run.pause(1000);
    run.step();
  }
  expect(run.inputs).toEqual([]);
});

test("a larger fuel budget allows more time", () => {
  const run = timed(
    () => 64,
    watModSet({ busy: { ...hog, limits: { fuelPerTick: 20_000_000 } }, good: NEIGHBOUR }),
  );
  run.step(100);
  expect(run.inputs).toEqual([]);
});

test("a suspension that is waiting for its tick survives a snapshot", () => {
  const run = timed(() => 116);
  run.step(16);
  const restored = World.restore(modSet, structuredClone(run.world.snapshot()), { clock: false });
  restored.step();
  expect(restored.mods()).toEqual(run.step().world.mods());
  expect(run.report("busy").status).toBe("suspended");
});

/** A scheduler that gives this thread turns of 4 ms, and `rivals(tick)` others a turn in between. */
function onBusyMachine(workMs: number, rivals: (tick: number) => number) {
  let nowMs = 0;
  let turnLeftMs = 4;
  const work = (ms: number): number => {
    nowMs += ms;
    for (turnLeftMs -= ms; turnLeftMs <= 0; turnLeftMs += 4) nowMs += 4 * rivals(run.world.tick);
    return nowMs;
  };
  const run = startWorld(modSet, {
    clock: () => nowMs,
    measureShare: () => processorShare(() => work(0.1)),
    onLog: ({ mod }) => mod === "busy" && work(workMs),
  });
  return run;
}

test.each([
  ["is always busy", () => 11],
  ["is busy on and off", (tick) => (tick % 100 < 70 ? 23 : 0)],
])("a mod that works for 10 ms a tick is not suspended on a machine that %s", (_, rivals) => {
  expect(onBusyMachine(10, rivals).step(600).report("busy").status).toBe("running");
});

test.each([
  ["a quiet machine", () => 0],
  ["a busy machine", () => 11],
  ["a machine that was busy", (tick) => (tick < 3 ? 40 : 0)],
])("a hog is suspended within twenty ticks on %s", (_, rivals) => {
  expect(onBusyMachine(116, rivals).step(20).report("busy").status).toBe("suspended");
});
