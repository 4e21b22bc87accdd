import { hasErrors, InputError } from "../../kernel/formats/diagnostic.ts";
import { must, under } from "../../kernel/formats/shapes.ts";
import type { TraceRow } from "../../kernel/io/dispatcher.ts";
import { type Input, Kernel } from "../../kernel/kernel.ts";
import type { FaultReport } from "../../kernel/mod/fault-report.ts";
import type { Occasion } from "../../kernel/overlays/sweeper.ts";
import type { System } from "../../kernel/schedule/system.ts";
import { Editor } from "../../kernel/state/editor.ts";
import type { Opening } from "../../kernel/state/opening/opening.ts";
import { restoreState, type StateSnapshot, snapshotState } from "../../kernel/state/snapshot.ts";
import { stateHash } from "../../kernel/state/state-hash.ts";
import { WorldState } from "../../kernel/state/world-state.ts";
import type { ModSet } from "../packages/mod-set.ts";
import { checkCode, moduleOf } from "./check-code.ts";
import { definitionOf } from "./definition.ts";
import { type LogLine, ModLog } from "./mod-log.ts";
import { type ModReport, reportMod } from "./mod-report.ts";
import { processorShare } from "./processor-share.ts";
import { SourceTracer } from "./source-trace.ts";
import { type ProgramSnapshot, WasmProgram } from "./wasm-program.ts";
import { Watchdog } from "./watchdog.ts";

export const DEFAULT_SEED = "0";

export interface WorldOptions {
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
  /** Every input, with the tick that it precedes: all that a recording needs to keep. */
  onInput?(input: Input, tick: number): void;
}

/** A second listener, which can come and go while the world runs. */
export interface Witness extends Pick<WorldOptions, "onLog" | "onFault" | "onSuspend" | "onInput"> {
  onTickEnd(): void;
}

/** Exact, and valid only for the mod set that it was taken under. `structuredClone` can copy it. */
export interface WorldSnapshot {
  state: StateSnapshot;
  programs: Map<string, ProgramSnapshot>;
  pendingInputs: Input[];
}

/** With its `exact` rows, its programs go on from their memories. Without, they start again. */
export type Resumable = Omit<WorldSnapshot, "pendingInputs"> & { occasion?: Occasion };

/** A mod set, running. */
export class World {
  readonly state: WorldState;
  readonly editor: Editor;
  /** Whatever is recording it or checking its replay. */
  witness: Witness | undefined;
  /** A swap of one mod's code changes it. */
  modSet: ModSet;
  readonly #options: WorldOptions;
  readonly #kernel: Kernel;
  readonly #watchdog: Watchdog | undefined;
  readonly #programs = new Map<string, WasmProgram>();
  readonly #logs: Map<string, ModLog>;
  #pendingInputs: Input[] = [];

  private constructor(modSet: ModSet, seed: string, options: WorldOptions) {
    const refusals = checkCode(modSet);
    if (hasErrors(refusals)) throw new InputError(refusals);
    const state = new WorldState(definitionOf(modSet, seed));
    const { clock = performance.now.bind(performance) } = options;
    const { measureShare = () => (clock && !options.clock ? processorShare(clock) : 1) } = options;
    const watchdog = clock ? new Watchdog(state.mods.items, clock, measureShare) : undefined;
    this.state = state;
    this.editor = new Editor(state);
    this.modSet = modSet;
    this.#options = options;
    this.#watchdog = watchdog;
    const onLog = (line: LogLine): void => {
      options.onLog?.(line);
      this.witness?.onLog?.(line);
    };
    this.#logs = new Map(modSet.mods.map(({ id }) => [id, new ModLog(id, onLog)]));
    this.#kernel = new Kernel(state, {
      onDelivery: options.onDelivery,
      onWiringNotice: ({ id }, text) => this.#logs.get(id)?.notice(state.tick, text),
      onCallEnd(system) {
        watchdog?.endCall(system.mod);
        options.onCallEnd?.(system);
      },
      onPhysicsEnd: watchdog && (() => watchdog.endPhysics()),
      onFault: ({ id }, report) => {
        options.onFault?.(id, report);
        this.witness?.onFault?.(id, report);
      },
      onSuspend: ({ id }) => {
        options.onSuspend?.(id, state.tick);
        this.witness?.onSuspend?.(id, state.tick);
      },
    });
    this.#loadPrograms();
  }

  /** Throws `InputError` if a mod's code is refused. */
  static start(modSet: ModSet, options: WorldOptions & { seed?: string } = {}): World {
    const world = new World(modSet, options.seed ?? DEFAULT_SEED, options);
    world.#kernel.begin();
    return world;
  }

  static restore(modSet: ModSet, snapshot: WorldSnapshot, options: WorldOptions = {}): World {
    const { world } = World.resume(modSet, snapshot, options);
    world.#pendingInputs = [...snapshot.pendingInputs];
    return world;
  }

  /** Throws `ShapeError` if the state makes no sense, and `InputError` as `start` does. */
  static resume(
    modSet: ModSet,
    { state, programs, occasion }: Resumable,
    options: WorldOptions,
  ): { world: World; opening: Opening } {
    const world = new World(modSet, state.world.seed, options);
    const opening = restoreState(world.state, state);
    for (const [id, saved] of opening.isExact ? programs : []) {
      under(`exact/memory/${id}`, () => world.#restoreProgram(id, saved), undefined);
    }
    world.#kernel.resume();
    if (!opening.isExact) world.#kernel.restart();
    if (occasion) world.#kernel.reset(occasion);
    return { world, opening };
  }

  /** Those that the next tick will take. A save leaves them out. */
  get pendingInputs(): readonly Input[] {
    return this.#pendingInputs;
  }

  get tick(): number {
    return this.state.tick;
  }

  /** Not counting the world entity. */
  get entityCount(): number {
    return this.state.entities.count - 1;
  }

  /** It takes effect as the next tick starts. */
  queueInput(input: Input): void {
    this.#pendingInputs.push(input);
  }

  step(): void {
    const inputs = this.#pendingInputs.length > 0 ? this.#takeInputs() : undefined;
    this.#kernel.beginTick(inputs);
    this.#watchdog?.beginTick();
    this.#kernel.runSystems();
    this.#watchdog?.endTick(this.#pendingInputs, this.state.physics);
    this.witness?.onTickEnd();
  }

  /** How long the mod at this place in the load order ran in the last tick; 0 without a clock. */
  lastTickMs(index: number): number {
    return this.#watchdog?.tickMsOf(index) ?? 0;
  }

  hash(): string {
    return stateHash(this.state);
  }

  snapshot(): WorldSnapshot {
    return {
      state: snapshotState(this.state),
      programs: this.snapshotPrograms(),
      pendingInputs: [...this.#pendingInputs],
    };
  }

  snapshotPrograms(): Map<string, ProgramSnapshot> {
    return new Map([...this.#programs].map(([id, program]) => [id, program.snapshot()]));
  }

  /** In load order. */
  mods(): ModReport[] {
    return this.modSet.mods.map((active) => {
      const memoryBytes = this.#programs.get(active.id)?.memoryBytes ?? 0;
      const queue = this.state.switchboard.queueOf(this.state.mods.named(active.id));
      return reportMod(active, queue, memoryBytes);
    });
  }

  #restoreProgram(id: string, saved: ProgramSnapshot): void {
    try {
      this.#programs.get(id)?.restore(saved);
    } catch (error) {
      must(!(error instanceof RangeError), "a memory that fits its mod's code and limit");
      throw error;
    }
  }

  #takeInputs(): Input[] {
    const inputs = this.#pendingInputs.splice(0);
    for (const input of inputs) {
      this.#options.onInput?.(input, this.tick);
      this.witness?.onInput?.(input, this.tick);
    }
    return inputs;
  }

  #loadPrograms(): void {
    const { mods, rules } = this.modSet;
    for (const active of mods) {
      const { id, code, settings } = active;
      if (!code) continue;
      const mod = this.state.mods.named(id);
      const program = new WasmProgram(
        moduleOf(active, code),
        { state: this.state, mod, rules, settings },
        this.#logs.get(id) as ModLog,
        new SourceTracer(code),
      );
      mod.program = program;
      this.#programs.set(id, program);
    }
  }
}
