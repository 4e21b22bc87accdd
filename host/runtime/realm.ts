import { must, under } from "../../kernel/formats/shapes.ts";
import type { TraceRow } from "../../kernel/io/dispatcher.ts";
import { type Input, Kernel } from "../../kernel/kernel.ts";
import type { FaultReport } from "../../kernel/mod/fault-report.ts";
import type { System } from "../../kernel/schedule/system.ts";
import { Editor } from "../../kernel/state/editor.ts";
import type { Opening } from "../../kernel/state/opening/opening.ts";
import { restoreState, type StateSnapshot, snapshotState } from "../../kernel/state/snapshot.ts";
import { WorldState } from "../../kernel/state/world-state.ts";
import type { ModSet } from "../packages/mod-set.ts";
import { moduleOf } from "./check-code.ts";
import { definitionOf } from "./definition.ts";
import { type LogLine, ModLog } from "./mod-log.ts";
import { type ModReport, reportMod } from "./mod-report.ts";
import { processorShare } from "./processor-share.ts";
import { SourceTracer } from "./source-trace.ts";
import { type ProgramSnapshot, WasmProgram } from "./wasm-program.ts";
import { Watchdog } from "./watchdog.ts";

export interface RealmOptions {
  /** The time backstop's clock, in milliseconds. A replay passes false, and supplies the inputs. */
  clock?: (() => number) | false;
  /** How much of that clock's time this thread gets. It is measured only for the default clock. */
  measureShare?: () => number;
  onLog?(line: LogLine): void;
  /** Once for each distinct fault. */
  onFault?(mod: string, report: FaultReport): void;
  onSuspend?(mod: string, tick: number): void;
  /** After each system call, when `lastTickMs` has counted it. */
  onCallEnd?(system: System): void;
  onDelivery?(row: TraceRow): void;
}

/** With its state's `exact` rows, its programs go on from their memories. Without, they start again. */
export interface RealmSnapshot {
  state: StateSnapshot;
  programs: Map<string, ProgramSnapshot>;
}

/** One kernel, with its own copy of every mod's memory: a shared world, or one private instance. */
export class Realm {
  readonly state: WorldState;
  readonly editor: Editor;
  readonly kernel: Kernel;
  readonly #watchdog: Watchdog | undefined;
  readonly #programs = new Map<string, WasmProgram>();

  /** It is empty until its kernel begins, or it is resumed. `checkCode` has passed the mods. */
  constructor(modSet: ModSet, seed: string, options: RealmOptions) {
    const state = new WorldState(definitionOf(modSet, seed));
    const { clock = performance.now.bind(performance) } = options;
    const { measureShare = () => (clock && !options.clock ? processorShare(clock) : 1) } = options;
    const watchdog = clock ? new Watchdog([...state.mods.items], clock, measureShare) : undefined;
    const logs = new Map(modSet.mods.map(({ id }) => [id, new ModLog(id, options.onLog)]));
    this.state = state;
    this.editor = new Editor(state);
    this.#watchdog = watchdog;
    this.kernel = new Kernel(state, {
      onDelivery: options.onDelivery,
      onWiringNotice({ id }, text) {
        // A builder's log is made when it is first needed.
        if (!logs.has(id)) logs.set(id, new ModLog(id, options.onLog));
        logs.get(id)?.notice(state.tick, text);
      },
      onCallEnd(system) {
        watchdog?.endCall(system.mod);
        options.onCallEnd?.(system);
      },
      billTime: watchdog?.divert.bind(watchdog),
      onPhysicsEnd: watchdog && (() => watchdog.endPhysics()),
      onFault: ({ id }, report) => options.onFault?.(id, report),
      onSuspend: ({ id }) => options.onSuspend?.(id, state.tick),
    });
    this.#loadPrograms(modSet, logs);
  }

  /** Not counting the world entity. */
  get entityCount(): number {
    return this.state.entities.count - 1;
  }

  /** Throws `ShapeError` if the state makes no sense. */
  resume({ state, programs }: RealmSnapshot): Opening {
    const opening = restoreState(this.state, state);
    for (const [id, saved] of opening.isExact ? programs : []) {
      under(`exact/memory/${id}`, () => this.#restoreProgram(id, saved), undefined);
    }
    this.kernel.resume();
    if (!opening.isExact) this.kernel.restart();
    return opening;
  }

  /** Adds to `verdicts` the inputs that the time backstop proposes for the next tick. */
  step(inputs: readonly Input[] | undefined, verdicts: Input[]): void {
    this.kernel.beginTick(inputs);
    this.#watchdog?.beginTick();
    this.kernel.runSystems();
    this.#watchdog?.endTick(verdicts, this.state.physics);
  }

  /** How long the mod at this place in the load order ran in the last tick; 0 without a clock. */
  lastTickMs(index: number): number {
    return this.#watchdog?.tickMsOf(index) ?? 0;
  }

  snapshot(): RealmSnapshot {
    return { state: snapshotState(this.state), programs: this.snapshotPrograms() };
  }

  snapshotPrograms(): Map<string, ProgramSnapshot> {
    return new Map([...this.#programs].map(([id, program]) => [id, program.snapshot()]));
  }

  /** In load order. */
  mods({ mods }: ModSet): ModReport[] {
    return mods.map((active) => {
      const memoryBytes = this.#programs.get(active.id)?.memoryBytes ?? 0;
      const queue = this.state.switchboard.queueOf(this.state.mods.named(active.id));
      return reportMod(active, queue, memoryBytes);
    });
  }

  /** Lets go of its memories and its physics at once, whoever still holds it. No step may follow. */
  release(): void {
    for (const program of this.#programs.values()) program.discard();
    this.state.physics.release();
  }

  #restoreProgram(id: string, saved: ProgramSnapshot): void {
    try {
      this.#programs.get(id)?.restore(saved);
    } catch (error) {
      must(!(error instanceof RangeError), "a memory that fits its mod's code and limit");
      throw error;
    }
  }

  #loadPrograms({ mods, rules }: ModSet, logs: Map<string, ModLog>): void {
    for (const active of mods) {
      const { id, code, settings } = active;
      if (!code) continue;
      const mod = this.state.mods.named(id);
      const program = new WasmProgram(
        moduleOf(active, code),
        { state: this.state, mod, rules, settings },
        logs.get(id) as ModLog,
        new SourceTracer(code),
      );
      mod.program = program;
      this.#programs.set(id, program);
    }
  }
}
