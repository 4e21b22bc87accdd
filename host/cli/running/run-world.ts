import { setImmediate } from "node:timers/promises";
import { withCommas } from "../../../kernel/formats/figures.ts";
import { quarantineOf } from "../../../kernel/overlays/anchoring.ts";
import { openWorld } from "../../disk/open-world.ts";
import { loadPhysicsFor } from "../../runtime/load-physics.ts";
import { compileLazily } from "../packages/toolchain.ts";
import { profileLines } from "../profiling/profile-lines.ts";
import { ProfiledRun } from "../profiling/profiled-run.ts";
import { RecordedRun } from "../replaying/recorded-run.ts";
import type { Terminal } from "../terminal.ts";
import { checkOutputsDiffer } from "./run-files.ts";
import { RunOutput, type RunOutputOptions, TICKS_PER_BURST } from "./run-output.ts";
import { SavedRun, type SaveOptions } from "./saved-run.ts";

/** What shells give a process that Ctrl+C has ended. */
const INTERRUPTED = 130;

export interface RunOptions extends RunOutputOptions, SaveOptions {
  ticks: number;
  record?: string;
  profile?: string | true;
}

export async function runWorld(
  name: string | undefined,
  options: RunOptions,
  terminal: Terminal,
): Promise<void> {
  const { cwd } = terminal.surroundings;
  checkOutputsDiffer(options, cwd);
  const profiling = options.profile ? new ProfiledRun(options.profile, terminal) : undefined;
  const recording =
    options.record === undefined ? undefined : new RecordedRun(options.record, terminal);
  const saving = new SavedRun(options, terminal);
  const opened = await openWorld(name, { cwd, compile: compileLazily });
  const { modSet, warnings, notes } = opened;
  terminal.diagnostics(warnings);
  terminal.note(...notes);
  await loadPhysicsFor(modSet);

  const output = new RunOutput(terminal, options);
  const listeners = { ...profiling?.profiler.listeners, ...output.listeners };
  if (recording) listeners.onLog = recording.hearing(listeners.onLog);
  const world = await saving.begin(modSet, listeners);
  for (const { source, key, reason, suggest } of quarantineOf(world.state.layers)) {
    const advice = suggest ? ` It might move to ${suggest.join(" or ")}.` : "";
    terminal.note(`${source}: the entry for ${key} is set aside, because ${reason}.${advice}`);
  }
  const runTicks = async (pause?: () => Promise<unknown>): Promise<void> => {
    let isInterrupted = false;
    const hasFileToWrite = recording || options.save !== undefined;
    const onInterrupt = hasFileToWrite ? terminal.surroundings.onInterrupt : undefined;
    const stopListening = onInterrupt?.(() => {
      isInterrupted = true;
    });
    for (let done = 1; done <= options.ticks && !isInterrupted; done++) {
      if (profiling) profiling.profiler.step(world);
      else world.step();
      if (done % TICKS_PER_BURST === 0) await Promise.all([setImmediate(), pause?.()]);
    }
    stopListening?.();
    if (!isInterrupted) return;
    terminal.note(`Stopped at tick ${withCommas(world.tick)}. Writing what there is so far.`);
    terminal.exitCode = INTERRUPTED;
  };
  await saving.watch(() =>
    recording ? recording.record(world, opened, saving.report, runTicks) : runTicks(),
  );
  saving.finish(world);

  const profile = profiling?.finish(world);
  output.finish(world, { profile, load: saving.report }, profile && profileLines(profile));
}
