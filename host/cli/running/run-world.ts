import { setImmediate } from "node:timers/promises";
import type { TraceRow } from "../../../kernel/io/dispatcher.ts";
import { quarantineOf } from "../../../kernel/overlays/anchoring.ts";
import { openWorld } from "../../disk/open-world.ts";
import { loadPhysicsFor } from "../../runtime/load-physics.ts";
import { World, type WorldOptions } from "../../runtime/world.ts";
import { compileLazily } from "../packages/toolchain.ts";
import { profileLines } from "../profiling/profile-lines.ts";
import { ProfiledRun } from "../profiling/profiled-run.ts";
import type { Terminal } from "../terminal.ts";
import { KeptLog } from "./kept-log.ts";
import { type RunSummary, summaryLines } from "./summary.ts";

export interface RunOptions {
  ticks: number;
  seed?: string;
  trace?: boolean;
  strict?: boolean;
  profile?: string | true;
  json?: boolean;
}

/** Between these, the process gets a turn to flush its output. */
const TICKS_PER_BURST = 600;

function traceLine({ tick, source, output, target, input }: TraceRow): string {
  return `[${tick}] ${`${source} ${output}`.trimEnd()} -> ${target} ${input}`;
}

function reporting(terminal: Terminal, log: KeptLog | undefined): WorldOptions {
  return {
    onLog: (line) =>
      log ? log.add(line) : terminal.print(`[${line.tick}] ${line.mod}: ${line.text}`),
    onFault: (_, { lines }) => terminal.note(...lines),
    onSuspend: (mod, tick) =>
      terminal.note(`${mod} is suspended from tick ${tick}. Its data stays.`),
  };
}

export async function runWorld(
  name: string | undefined,
  options: RunOptions,
  terminal: Terminal,
): Promise<void> {
  const { cwd } = terminal.surroundings;
  const profiling = options.profile ? new ProfiledRun(options.profile, terminal) : undefined;
  const { modSet, warnings, notes } = await openWorld(name, { cwd, compile: compileLazily });
  terminal.diagnostics(warnings);
  terminal.note(...notes);
  await loadPhysicsFor(modSet);

  const log = options.json ? new KeptLog() : undefined;
  const io: TraceRow[] = [];
  const showRow = (row: TraceRow): unknown => (log ? io.push(row) : terminal.print(traceLine(row)));
  const onDelivery = options.trace ? showRow : undefined;
  const world = World.start(modSet, {
    seed: options.seed,
    onDelivery,
    ...profiling?.profiler.listeners,
    ...reporting(terminal, log),
  });
  for (const { source, key, reason, suggest } of quarantineOf(world.state.layers)) {
    const advice = suggest ? ` It might move to ${suggest.join(" or ")}.` : "";
    terminal.note(`${source}: the entry for ${key} is set aside, because ${reason}.${advice}`);
  }
  for (let done = 1; done <= options.ticks; done++) {
    if (profiling) profiling.profiler.step(world);
    else world.step();
    if (done % TICKS_PER_BURST === 0) await setImmediate();
  }

  const summary: RunSummary = {
    tick: world.tick,
    hash: world.hash(),
    entities: world.entityCount,
    mods: world.mods(),
  };
  const profile = profiling?.finish(world, modSet);
  if (log) terminal.json({ ...summary, log: log.lines, ...(options.trace && { io }), profile });
  else terminal.print(...(profile ? profileLines(profile) : []), ...summaryLines(summary));
  if (options.strict && summary.mods.some(({ faults }) => faults.length > 0)) terminal.exitCode = 1;
}
