import { setImmediate } from "node:timers/promises";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { placeAt, readFile } from "../../disk/file-access.ts";
import { installedBundle } from "../../disk/installed-bundle.ts";
import { divergenceLines } from "../../runtime/recording/divergence.ts";
import { Playback } from "../../runtime/recording/playback.ts";
import { loadRecordedMods } from "../../runtime/recording/provenance.ts";
import { Recording } from "../../runtime/recording/recording.ts";
import { RECORDING } from "../../runtime/recording/recording-file.ts";
import { reportLines } from "../../runtime/saves/report-lines.ts";
import { RunOutput, type RunOutputOptions, TICKS_PER_BURST } from "../running/run-output.ts";
import type { Terminal } from "../terminal.ts";

export interface ReplayOptions extends RunOutputOptions {
  to?: number;
}

const DIFFERENCES_SHOWN = 20;
const KEYFRAMES_SHOWN = 6;

function checkTarget({ file, startTick, endTick }: Recording, tick: number): void {
  if (tick >= startTick && tick <= endTick) return;
  const message = `this recording runs from tick ${startTick} to tick ${endTick}, so it has no tick ${tick}.`;
  throw new InputError([fileError(file, "no-such-tick", message)]);
}

/** Repeats what the world said in the ticks that a seek passes over. */
function retell(recording: Recording, tick: number, { listeners }: RunOutput): void {
  for (let index = 0; index <= recording.keyframeBefore(tick); index++) {
    for (const { kind, ...line } of recording.streamsTo(index).events) {
      const { tick, mod, text } = line;
      if (kind === "log") listeners.onLog(line);
      else if (kind === "fault") listeners.onFault(mod, { lines: text.split("\n") });
      else if (kind === "suspension") listeners.onSuspend(mod, tick);
    }
  }
}

/** If it goes astray, it runs on to the next keyframe, even one that is past the tick. */
async function playTo(playback: Playback, tick: number): Promise<void> {
  while (!playback.divergence && (playback.tick < tick || playback.astraySince !== undefined)) {
    playback.step();
    if (playback.simulatedTicks % TICKS_PER_BURST === 0) await setImmediate();
  }
}

function keyframeList({ keyframes }: Recording): string {
  const ticks = keyframes.map(({ tick }) => String(tick));
  if (ticks.length > KEYFRAMES_SHOWN)
    ticks.splice(KEYFRAMES_SHOWN - 1, Infinity, "...", ...ticks.slice(-1));
  return ticks.join(", ");
}

/** Says why the replay is not exact, and shows the recorded world in place of the replayed one. */
function reportInexact(
  playback: Playback,
  changes: string[],
  target: number,
  output: RunOutput,
  terminal: Terminal,
): void {
  const { recording, divergence } = playback;
  const { file, keyframes } = recording;
  const shownTick = keyframes[recording.keyframeBefore(target)].tick;
  playback.approach(shownTick);
  const isExplained = changes.length > 0;
  const cause = isExplained
    ? `this Modyard cannot reproduce the recording exactly: ${changes.join("; ")}.`
    : "the recording does not replay exactly, though its mods and engine are the same.";
  const message = `${cause} It still opens at its keyframes (${keyframeList(recording)}), and this is the one at tick ${shownTick}.`;
  // Opening a keyframe is all that was asked, and the changes explain why its hash is new.
  const ok = !divergence && isExplained;
  const problem = fileError(file, isExplained ? "cannot-reproduce" : "diverged", message);
  const diagnostics = [{ ...problem, severity: ok ? ("warning" as const) : problem.severity }];
  output.finish(playback.world, { load: recording.load, ok, diagnostics, divergence });
  terminal.diagnostics(diagnostics);
  if (divergence) terminal.note(...divergenceLines(divergence, DIFFERENCES_SHOWN));
  if (!ok) terminal.exitCode = 1;
}

export async function replayFile(
  name: string,
  options: ReplayOptions,
  terminal: Terminal,
): Promise<void> {
  const place = placeAt(terminal.surroundings.cwd, name);
  const recording = new Recording(readFile(place, RECORDING.maxBytes), place.label);
  const target = options.to ?? recording.endTick;
  checkTarget(recording, target);
  const { loaded, changes } = loadRecordedMods(recording, installedBundle());
  await loadPhysics();

  const output = new RunOutput(terminal, options);
  // After a change, keyframes open without mods' memories, so only the start can lead to an exact tick.
  const maySeek = changes.length === 0 || recording.keyframes.some(({ tick }) => tick === target);
  const sought = maySeek ? options.to : undefined;
  const playback = new Playback(recording, loaded.modSet, output.listeners, sought);
  const { tick: firstTick, openedExactly } = playback;
  if (recording.load) terminal.note(...reportLines(recording.load));
  retell(recording, firstTick, output);
  await playTo(playback, target);
  if (playback.divergence || !openedExactly) {
    return reportInexact(playback, changes, target, output, terminal);
  }
  output.finish(playback.world, { load: recording.load });
  const despite = changes.length > 0 ? `, although ${changes.join("; ")}` : "";
  const ticks = withCommas(target - firstTick);
  terminal.note(
    `Verified the keyframe at tick ${withCommas(firstTick)} and the ${ticks} ticks after it${despite}.`,
  );
}
