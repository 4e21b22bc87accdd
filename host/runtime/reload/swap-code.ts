// Replaces one mod's code in a running world. Its durable state is the kernel's, and is not touched.
import type { SystemCall } from "../../../kernel/call/system-call.ts";
import { ModFault } from "../../../kernel/mod/fault.ts";
import { type FaultReport, reportFault } from "../../../kernel/mod/fault-report.ts";
import type { Program } from "../../../kernel/mod/mod.ts";
import type { ActiveMod, ModCode, ModSet } from "../../packages/mod-set.ts";
import { moduleOf } from "../check-code.ts";
import { SourceTracer } from "../source-trace.ts";
import type { WasmProgram } from "../wasm-program.ts";
import type { World } from "../world.ts";
import { BuildRefused } from "./build-refused.ts";
import { pardon } from "./pardon.ts";

/** Stands in for a program for one tick. If the new code faults, the old code takes over that call. */
class Probation implements Program {
  failure: FaultReport | undefined;
  readonly #program: Program;
  readonly #revert: () => void;

  constructor(program: Program, revert: () => void) {
    this.#program = program;
    this.#revert = revert;
  }

  get isFresh(): boolean | undefined {
    return this.#program.isFresh;
  }

  start(): void {
    this.#program.start();
  }

  discard(): void {
    this.#program.discard();
  }

  run(call: SystemCall): void {
    try {
      this.#program.run(call);
    } catch (error) {
      if (this.failure || !(error instanceof ModFault)) throw error;
      const { mod, system, hiddenMods, state, session } = call;
      this.failure = reportFault(mod, error, { tick: state.tick, system: system.id });
      this.#revert();
      call.end(false);
      call.begin(system, hiddenMods, mod.fuelBudget, false, session);
      if (!mod.standing.suspended) this.#program.run(call);
    }
  }
}

/**
 * A mod that is still owed `Started`, a migration or a start as a gamemode gets it only when the
 * world is reopened. That is also how new code reaches instances: a tick that has run in one kernel
 * cannot be taken back.
 */
export function canSwapCode({ state, isAlone }: World, id: string): boolean {
  const mod = state.mods.find(id);
  if (!isAlone || !mod?.program || mod.isStopped || mod.dataVersion !== mod.version) return false;
  const started = state.vocabulary.events.named("Started");
  return (
    mod.hasStarted || !state.systems.some((one) => one.mod === mod && one.eventsIn.has(started))
  );
}

/**
 * Call it between ticks. `modSet` is the world's own but for that mod's code, which `checkCode` has
 * passed. It runs one tick, through `step`, unless start-up code fails. Throws `BuildRefused`.
 */
export function swapCode(world: World, modSet: ModSet, id: string, step: () => void): void {
  const active = modSet.mods.find((one) => one.id === id) as ActiveMod;
  const code = active.code as ModCode;
  const mod = world.state.mods.named(id);
  const program = mod.program as WasmProgram;
  const earlierSet = world.modSet;
  const restoreCode = program.replace({
    module: moduleOf(active, code),
    tracer: new SourceTracer(code),
  });
  try {
    program.start();
  } catch (error) {
    restoreCode();
    if (!(error instanceof ModFault)) throw error;
    throw new BuildRefused(reportFault(mod, error, { tick: world.tick }));
  }

  const restoreStanding = pardon(mod);
  const probation = new Probation(program, () => {
    restoreCode();
    restoreStanding();
    world.modSet = earlierSet;
  });
  world.modSet = modSet;
  mod.program = probation;
  try {
    step();
  } finally {
    mod.program = program;
  }
  if (probation.failure) throw new BuildRefused(probation.failure);
}
