// What recording costs the thread that ticks, and what a seek costs.
//
// Two copies of the town get the same inputs: a player walks in circles and, in the busy scene,
// the props nearest the spawn are thrown up again each second. One copy is recorded, with its
// archive on another thread. They take turns, a second of play each, and all of each turn is
// counted, keyframes included. The other thread is waited for between turns, so that on a machine
// with few cores it does not slow them.
//
// The seek is in ten minutes of the walking player, to the tick before a keyframe at the end of a
// chain of diffs, which is the worst place. It is timed against 600 ticks of the same world.

import { threadedArchive } from "../../host/cli/replaying/threaded-archive.ts";
import { openWorld } from "../../host/disk/open-world.ts";
import { MAX_CHAIN } from "../../host/runtime/recording/keyframes.ts";
import { Playback } from "../../host/runtime/recording/playback.ts";
import { Recorder } from "../../host/runtime/recording/recorder.ts";
import { Recording } from "../../host/runtime/recording/recording.ts";
import { KEYFRAME_TICKS } from "../../host/runtime/recording/segment.ts";
import { World } from "../../host/runtime/world.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { median, type Report } from "./measure.ts";

const TURN_TICKS = 60;
const MINUTE = 3600;
const AWAKE_PROPS = 100;

function timed(work: () => unknown) {
  const startedMs = performance.now();
  work();
  return performance.now() - startedMs;
}

function throwProps({ state: { physics } }: World, count: number) {
  const props = [...physics.assemblies.byEntity.values()].filter(({ parts }) => parts[0].isDynamic);
  const away = ({ parts: [{ lanes }] }) => Math.hypot(lanes[0], lanes[2]);
  for (const { entity, attachedMassKg } of props
    .sort((a, b) => away(a) - away(b))
    .slice(0, count)) {
    physics.shove(entity, [0, 3 * attachedMassKg, 0]);
  }
}

function walk(world: World, ticks: number) {
  for (let done = 0; done < ticks; done++) {
    const yawRad = world.tick / 50;
    world.queueInput({ kind: "controls", slot: 0, move: [0, 1], yawRad, pitchRad: 0 });
    world.step();
  }
}

async function compare(town, props: number, ticks: number) {
  const [plain, recorded] = [World.start(town.modSet), World.start(town.modSet)];
  for (const world of [plain, recorded]) {
    world.queueInput({ kind: "join", slot: 0, name: "Walker" });
    walk(world, KEYFRAME_TICKS);
  }
  const archive = threadedArchive();
  const recorder = new Recorder({ archive });
  recorder.begin(recorded, town);
  const totals = { plainMs: 0, recordedMs: 0, awake: 0 };
  const keyframeMs = [];
  for (let done = TURN_TICKS; done <= ticks; done += TURN_TICKS) {
    await recorder.caughtUp(0);
    for (const world of [plain, recorded]) throwProps(world, props);
    const plainMs = timed(() => walk(plain, TURN_TICKS));
    const recordedMs = timed(() => walk(recorded, TURN_TICKS));
    if (done % KEYFRAME_TICKS === 0) keyframeMs.push(recordedMs - plainMs);
    totals.plainMs += plainMs;
    totals.recordedMs += recordedMs;
    totals.awake += (recorded.state.physics.movers.awake.length * TURN_TICKS) / ticks;
  }
  const { file } = await recorder.pack();
  await archive.close();
  const row = {
    "awake bodies": Math.round(totals.awake),
    "tick, µs": Math.round((1000 * totals.plainMs) / ticks),
    "recorded, µs": Math.round((1000 * totals.recordedMs) / ticks),
    "keyframe, ms": +median(keyframeMs).toFixed(1),
    "KB a minute": Math.round(file.length / 1024 / (ticks / MINUTE)),
  };
  return { file, row, ratio: totals.recordedMs / totals.plainMs, tickMs: totals.plainMs / ticks };
}

function worstSeek(town, file: Uint8Array) {
  const playback = new Playback(new Recording(file, "bench"), town.modSet);
  const { keyframes } = playback.recording;
  const seeks = [4, 3, 2, 1].map((chain) => {
    const tick = keyframes[chain * MAX_CHAIN].tick - 1;
    const before = playback.simulatedTicks;
    const openMs = timed(() => playback.approach(tick));
    const stepMs = timed(() => playback.seek(tick));
    if (playback.astraySince !== undefined) throw new Error("The replay diverged.");
    return { openMs, totalMs: openMs + stepMs, ticks: playback.simulatedTicks - before };
  });
  const middle = (key: string) => median(seeks.map((seek) => seek[key]));
  return { openMs: middle("openMs"), totalMs: middle("totalMs"), ticks: middle("ticks") };
}

export default async function (): Promise<Report> {
  await loadPhysics();
  const town = await openWorld("town", { cwd: import.meta.dirname });
  const busy = await compare(town, AWAKE_PROPS, MINUTE);
  const quiet = await compare(town, 0, 10 * MINUTE);
  const seek = worstSeek(town, quiet.file);
  return {
    title: "Recording the town",
    rows: [
      { scene: "walking, with thrown props", ...busy.row },
      { scene: "walking alone", ...quiet.row },
      {
        scene: "worst seek in ten minutes",
        "ticks simulated": seek.ticks,
        "opening, ms": Math.round(seek.openMs),
        "in all, ms": Math.round(seek.totalMs),
      },
    ],
    ratios: {
      recordedOverPlainTick: busy.ratio,
      recordedOverPlainQuietTick: quiet.ratio,
      seekTicksOver600: seek.ticks / KEYFRAME_TICKS,
      seekTimeOver600QuietTicks: seek.totalMs / (KEYFRAME_TICKS * quiet.tickMs),
    },
  };
}
