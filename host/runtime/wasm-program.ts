import type { SystemCall } from "../../kernel/call/system-call.ts";
import { type FaultKind, ModFault } from "../../kernel/mod/fault.ts";
import type { Program } from "../../kernel/mod/mod.ts";
import { REALLOC_EXPORT, RUN_SYSTEM_EXPORT, START_EXPORT } from "../api/abi/declaration.ts";
import { Guest, type GuestInstance } from "../api/abi/guest.ts";
import { HostContext, type Services } from "../api/context.ts";
import { link } from "../api/generated/linker.ts";
import { Abort } from "../api/interfaces/log.ts";
import type { InstanceSnapshot, MeteredInstance, MeteredModule } from "../sandbox/index.ts";
import { clipped, type ModLog } from "./mod-log.ts";
import { type SourceTracer, withPlace } from "./source-trace.ts";

export interface ProgramSnapshot {
  /** Absent between a fault and the next call, and while the mod is suspended. */
  instance?: InstanceSnapshot;
  memoryBytes: number;
}

/** One build of a mod's code, ready to run. */
export interface Build {
  module: Pick<MeteredModule, "instantiate">;
  tracer: SourceTracer;
}

/** Sees each system call, apart from any start-up code that must run first. */
export interface CallObserver {
  before(call: SystemCall): void;
  /** Also after a fault. */
  after(call: SystemCall): void;
}

interface Live {
  instance: MeteredInstance;
  context: HostContext;
  /** Gives the fuel left. */
  runSystem(fuel: number, index: number): number;
  hasRun: boolean;
}

/** A language's runtime reports a limit that it has met by aborting, but the limit is the cause. */
function causeOf({ message, file }: Abort, instance: MeteredInstance): FaultKind {
  if (message === "calls are nested too deeply." && file === "") return "stack";
  return instance.growthRefused ? "memory" : "abort";
}

/** A mod's WebAssembly, as the kernel calls it. */
export class WasmProgram implements Program {
  observer: CallObserver | undefined;
  #build: Build;
  readonly #services: Services;
  readonly #log: ModLog;
  #live: Live | undefined;
  #lastMemoryBytes = 0;
  /** Start-up code logs the same lines each time it runs, so they are shown once. */
  #startedBefore = false;

  constructor(module: Build["module"], services: Services, log: ModLog, tracer: SourceTracer) {
    this.#build = { module, tracer };
    this.#services = services;
    this.#log = log;
  }

  /** Of its instance, or of its last one. */
  get memoryBytes(): number {
    return this.#live?.instance.memory?.buffer.byteLength ?? this.#lastMemoryBytes;
  }

  get isFresh(): boolean {
    return !this.#live?.hasRun;
  }

  start(): void {
    if (!this.#live) this.#start();
  }

  run(call: SystemCall): void {
    const live = this.#live ?? this.#start();
    const { instance, context } = live;
    live.hasRun = true;
    context.running = call;
    this.observer?.before(call);
    try {
      call.fuel = live.runSystem(call.fuel, call.system.index);
    } catch (error) {
      call.fuel = instance.fuel;
      throw this.#asFault(instance, error);
    } finally {
      this.observer?.after(call);
    }
  }

  discard(): void {
    this.#lastMemoryBytes = this.memoryBytes;
    this.#live = undefined;
  }

  snapshot(): ProgramSnapshot {
    return { instance: this.#live?.instance.snapshot(), memoryBytes: this.memoryBytes };
  }

  restore({ instance, memoryBytes }: ProgramSnapshot): void {
    this.#startedBefore = true;
    this.#lastMemoryBytes = memoryBytes;
    if (!instance) return;
    const live = this.#instantiate();
    live.instance.restore(instance);
    live.hasRun = true;
  }

  /** Takes other code, which has yet to start. The result brings back the old, memory and all. */
  replace(build: Build): () => void {
    const earlier = [this.#build, this.#live, this.#startedBefore] as const;
    [this.#build, this.#live, this.#startedBefore] = [build, undefined, false];
    return () => {
      [this.#build, this.#live, this.#startedBefore] = earlier;
    };
  }

  /** Carries on, memory and all, in another compilation of the same code. */
  moveTo(module: Build["module"]): void {
    const saved = this.snapshot();
    this.#build = { ...this.#build, module };
    this.restore(saved);
  }

  #start(): Live {
    const live = this.#instantiate();
    const { instance } = live;
    instance.fuel = this.#services.mod.limits.fuelToStart;
    try {
      instance.start();
      (instance.exports[START_EXPORT] as (() => void) | undefined)?.();
    } catch (error) {
      throw this.#asFault(instance, error);
    } finally {
      this.#startedBefore = true;
    }
    return live;
  }

  #instantiate(): Live {
    const charge = (fuel: number): void => instance.charge(fuel);
    const log = (text: string): void => {
      const isMuted = context.running?.isTrial ?? this.#startedBefore;
      if (!isMuted) this.#log.write(this.#services.state.tick, text);
    };
    const guest = new Guest();
    const context: HostContext = new HostContext(this.#services, charge, log);
    const instance: MeteredInstance = this.#build.module.instantiate(link(guest, context));
    const { exports, memory } = instance;
    guest.instance = { memory, realloc: exports[REALLOC_EXPORT], charge } as GuestInstance;
    const runSystem = instance.entry(RUN_SYSTEM_EXPORT);
    this.#live = { instance, context, runSystem, hasRun: false };
    return this.#live;
  }

  /** Anything that is neither a trap nor a fault is our own bug, and passes through unchanged. */
  #asFault(instance: MeteredInstance, error: unknown): unknown {
    const trace = this.#build.tracer.describe(instance.framesOf(error));
    if (error instanceof ModFault) {
      const kind = error instanceof Abort ? causeOf(error, instance) : error.kind;
      const fault = new ModFault(kind, clipped(error.message));
      fault.trespass = error.trespass;
      fault.trace = error instanceof Abort ? withPlace(trace, error.file, error.line) : trace;
      return fault;
    }
    const trap = instance.explain(error);
    if (!trap) return error;
    const isOffRow =
      trap.message.includes("out of bounds") && this.#build.tracer.isInAccessor(trap.frames[0]);
    const advice = isOffRow ? " A cursor has values only after next() has given true." : "";
    return Object.assign(new ModFault(trap.kind, `${trap.message}.${advice}`), { trace });
  }
}
