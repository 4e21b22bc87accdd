import { beforeAll, expect, test } from "vitest";
import { MemoryArchive } from "../../../../host/runtime/recording/archive.ts";
import { divergenceLines } from "../../../../host/runtime/recording/divergence.ts";
import { Playback } from "../../../../host/runtime/recording/playback.ts";
import { Recorder } from "../../../../host/runtime/recording/recorder.ts";
import { Recording } from "../../../../host/runtime/recording/recording.ts";
import { World } from "../../../../host/runtime/world.ts";
import { NATIVE_OVERFLOW } from "../../../../host/sandbox/traps.ts";
import { ModFault } from "../../../../kernel/mod/fault.ts";
import { loadPhysics } from "../../../../kernel/physics/engine/load.ts";
import {
  FAULT_TICK,
  METER,
  playbackOf,
  recordStroll,
  YARD,
} from "../../../fixtures/recorded-yard.ts";
import { loadWatWorld } from "../../../fixtures/wat-world.ts";

const TICKS = 1300;
const SOUGHT = [1299, 601, 599, 0, 1200, 1210, 1300];
const loaded = loadWatWorld(YARD);
const hashes = new Map();
let stroll: Awaited<ReturnType<typeof recordStroll>>;

beforeAll(async () => {
  await loadPhysics();
  hashes.set(0, World.start(loaded.modSet).hash());
  const afterTick = (world) => SOUGHT.includes(world.tick) && hashes.set(world.tick, world.hash());
  stroll = await recordStroll(loaded, TICKS, { afterTick });
});

function playThrough(file: Uint8Array, { modSet } = loaded) {
  const playback = new Playback(new Recording(file, ""), modSet);
  while (playback.tick < playback.recording.endTick) playback.step();
  return playback;
}

/** Records `ticks` of a world with no player, after which `script` may act. */
async function record(ticks: number, script, options = { clock: false }) {
  const world = World.start(loaded.modSet, options);
  const recorder = new Recorder();
  recorder.begin(world, loaded);
  while (world.tick < ticks) {
    script(world);
    world.step();
  }
  return { world, file: (await recorder.pack()).file };
}

test("a replay gives the recorded world, and the same run gives the same file", async () => {
  const { divergence, world } = playThrough(stroll.file);
  expect(divergence).toBeUndefined();
  expect([world.hash(), world.mods()]).toEqual([stroll.world.hash(), stroll.world.mods()]);
  const [first, second] = [await recordStroll(loaded, 60), await recordStroll(loaded, 60)];
  expect(Buffer.compare(first.file, second.file)).toBe(0);
});

test("a seek in either direction simulates only the ticks since a keyframe", () => {
  const { playback } = playbackOf(stroll.file);
  const simulated = SOUGHT.map((tick) => {
    const before = playback.simulatedTicks;
    playback.seek(tick);
    expect(playback.world.hash(), `tick ${tick}`).toBe(hashes.get(tick));
    expect(playback.astraySince).toBeUndefined();
    return playback.simulatedTicks - before;
  });
  expect(simulated).toEqual([99, 1, 599, 0, 0, 10, 0]);
});

test("the event stream holds what was logged, raised and reported", () => {
  const { events } = new Recording(stroll.file, "").streamsTo(2);
  expect(events.map(({ tick, kind, mod }) => `${tick} ${kind} ${mod}`)).toEqual([
    `${FAULT_TICK} fault shaky`,
    "749 log yard",
    "749 raised yard",
    "999 log yard",
    "999 raised yard",
  ]);
});

test("one mod's flood of log lines is cut short, and another's lines are all kept", async () => {
  const noisy = {
    systems: { main: { run: `(repeat 64 (call $log.write (text "${"x".repeat(900)}")))` } },
  };
  const { file } = await recordStroll(loadWatWorld({ ...YARD, noisy }), 260);
  const log = new Recording(file, "").streamsTo(1).events.filter(({ kind }) => kind === "log");
  expect(log.length).toBeLessThan(300);
  expect(log.slice(-2).map(({ text }) => text)).toEqual([
    expect.stringContaining("keeps no more of this mod's log"),
    "<b>toll</b>",
  ]);
});

test("every kind of input is replayed, and so is one that the world ignored", async () => {
  const entry = {
    op: "place",
    iid: "yard:overlay/mine#box",
    class: "yard:class/crate",
    at: { world: [2, 1, 2] },
  };
  const inputs = [
    { kind: "join", slot: 3, name: "Bo", account: "b", at: { position: [1, 0, 1], yawRad: 1 } },
    { kind: "controls", slot: 3, move: [1, 0], pedals: [1, 0], yawRad: 2, pitchRad: 0 },
    { kind: "controls", slot: 3, move: [Number.NaN, 0], yawRad: Infinity, pitchRad: 0 },
    { kind: "opt-in", slot: 3, isOn: true },
    {
      kind: "change-layer",
      change: { layer: "session", author: "yard", source: "yard:overlay/mine", entry },
    },
    { kind: "press-button", player: 4, mod: "yard", id: "go" },
    { kind: "fire-input", entity: 2, input: "Kill", value: null },
    { kind: "bar-slow-bodies", mod: "yard" },
    { kind: "reset", occasion: "session" },
    { kind: "respawn", slot: 3 },
    { kind: "leave", slot: 3 },
  ];
  const live = await record(inputs.length, (world) => world.queueInput(inputs[world.tick]));
  const { divergence, world } = playThrough(live.file);
  expect([divergence, world.hash()]).toEqual([undefined, live.world.hash()]);
});

test("a mod that the clock suspended is suspended at the same tick, with no clock", async () => {
  let nowMs = 0;
  const live = await record(20, () => {}, { clock: () => (nowMs += 400) });
  expect(live.world.mods().flatMap(({ faults }) => faults)[0].kind).toBe("time");
  const { divergence, world } = playThrough(live.file);
  expect([divergence, world.mods()]).toEqual([undefined, live.world.mods()]);
});

test("a divergence names its first tick, what differs at the next keyframe, and the writer", async () => {
  // A change that is no input stands in for a mod's hidden nondeterminism.
  const live = await record(700, (world) => {
    if (world.tick !== 123) return;
    const { program } = world.state.mods.named("yard");
    program.discard();
    world.editor.set(3, "transform", { position: [9, 1, 9] });
  });
  const { divergence, world } = playThrough(live.file);
  expect(divergence).toMatchObject({ tick: 123, isAtLatest: false, keyframeTick: 600 });
  const lines = divergenceLines(divergence, 20);
  expect(lines.slice(0, 3)).toEqual([
    "The replay differs from the recording from tick 123.",
    "At the next keyframe, tick 600, this differs:",
    `  entity 2 (${METER}, yard:class/meter) "yard:count": n is 600, and was recorded as 477. Written by yard.`,
  ]);
  expect(lines[3]).toMatch(/#crate.*"transform": position is .* Written by the physics\.$/);
  expect(lines).toContain("  the storage of yard differs. Written by yard.");
  // It has carried on from the recorded keyframe.
  expect(world.hash()).toBe(live.world.hash());
});

test("what the checksum passes over is caught by the next keyframe's hash", async () => {
  const live = await record(30, ({ tick, state: { instances } }) => {
    if (tick === 10) instances.update(instances.withId(METER), { name: "renamed" });
  });
  const { divergence } = playThrough(live.file);
  expect(divergence).toMatchObject({ tick: 29, isAtLatest: true });
  expect(divergence.differences).toMatchObject([
    { entity: 2, detail: "its wiring or logic differs" },
  ]);
});

test("an overflow of the engine's own stack is given as the cause", async () => {
  const live = await record(10, ({ tick, state }) => {
    const { program } = state.mods.named("yard");
    delete program.run;
    if (tick !== 5) return;
    program.run = () => {
      throw new ModFault("stack", `${NATIVE_OVERFLOW}.`);
    };
  });
  const { tick, clues } = playThrough(live.file).divergence;
  expect(tick).toBe(5);
  expect(clues).toEqual([
    expect.stringMatching(/^Only in the recording: yard overflowed its stack .* at tick 5/),
    expect.stringMatching(/^yard overflowed the engine's stack\. .* depends on the machine/),
  ]);
});

test("a rolling recorder stays bounded, and gives its last stretch from a keyframe", async () => {
  const small = loadWatWorld({ shaky: YARD.shaky });
  const archive = new MemoryArchive();
  const recorder = new Recorder({ archive, keepTicks: 3600 });
  const world = World.start(small.modSet, { clock: false });
  recorder.begin(world, small);
  const peaks = [0, 0];
  while (world.tick < 48_100) {
    world.step();
    const half = Number(world.tick > 24_000);
    peaks[half] = Math.max(peaks[half], archive.bytes);
  }
  expect(peaks[1]).toBeLessThan(1.05 * peaks[0]);

  const { file, startTick, endTick } = await recorder.pack();
  // 3,600 before the end is 44,500, and the keyframe before that was a diff.
  expect([startTick, endTick]).toEqual([44_400, 48_100]);
  const replayed = playThrough(file, small);
  expect([replayed.divergence, replayed.world.hash()]).toEqual([undefined, world.hash()]);
});

test("recording goes on after a file is made, and begins afresh for another world", async () => {
  const { world, recorder } = await recordStroll(loaded, 20);
  world.step();
  expect(await recorder.pack()).toMatchObject({ startTick: 0, endTick: 21 });

  const other = World.start(loaded.modSet, { seed: "other", clock: false });
  other.step();
  recorder.begin(other, loaded);
  world.step();
  other.step();
  const { file, ...ends } = await recorder.pack();
  expect(ends).toEqual({ startTick: 1, endTick: 2 });
  expect(playThrough(file).world.hash()).toBe(other.hash());
});
