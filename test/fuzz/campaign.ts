// Runs a target's cases on another thread, which is stopped if one takes too long or too much memory.
import { Worker } from "node:worker_threads";
import type { CaseName } from "./trial.ts";

export interface Failure {
  kind: string;
  name: CaseName;
  report: string;
  files?: [name: string, bytes: Uint8Array][];
}

export interface Limits {
  /** After this long, no more cases begin. */
  minutes: number;
  /** Of processor time, so that a busy machine is not taken for a hang. */
  caseSeconds: number;
  memoryMB: number;
}

interface Work {
  /** The first case. */
  name: CaseName;
  end: number;
  untilMs: number;
}

const WATCH_MS = 50;
const WORKER = new URL("./worker.ts", import.meta.url).href;
const TSX = import.meta.resolve("tsx/esm/api");
/** A worker does not inherit its parent's loader. */
const START = `import("${TSX}").then(({ register }) => register() && import("${WORKER}"))`;

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function count(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

export class Campaign {
  cases = 0;
  /** How many times each stage was reached. */
  readonly stages = new Map<string, number>();
  /** How many cases failed in each way. */
  readonly kinds = new Map<string, number>();
  /** The target's goals that no case has met. */
  uncovered: Set<string> | undefined;
  readonly #url: string;
  readonly #limits: Limits;
  readonly #onFailure: (failure: Failure) => void;

  /** `onFailure` hears of the first of each kind. */
  constructor(url: URL, limits: Limits, onFailure: (failure: Failure) => void) {
    this.#url = url.href;
    this.#limits = limits;
    this.#onFailure = onFailure;
  }

  async run(first: CaseName, cases: number): Promise<void> {
    const end = first.number + cases;
    const untilMs = Date.now() + 60_000 * this.#limits.minutes;
    while (this.cases < cases && Date.now() < untilMs) {
      const name = { ...first, number: first.number + this.cases };
      const failure = await this.#runWorker({ name, end, untilMs });
      if (!failure) continue;
      this.cases++;
      count(this.kinds, failure.kind);
      this.#onFailure(failure);
    }
  }

  /** Gives the failure that stopped it early, if one did. */
  async #runWorker(work: Work): Promise<Failure | undefined> {
    const { caseSeconds, memoryMB } = this.#limits;
    const workerData = { url: this.#url, ...work, knownKinds: [...this.kinds.keys()] };
    const resourceLimits = { maxOldGenerationSizeMb: memoryMB };
    const worker = new Worker(START, { eval: true, workerData, resourceLimits });
    let running: { name: CaseName; sinceSeconds: number } | undefined;
    let watch: NodeJS.Timeout;
    worker.on("message", ({ stages = [], goals, begun, failure, ended }) => {
      for (const stage of stages) this.stages.set(stage, this.stages.get(stage) ?? 0);
      this.uncovered ??= goals && new Set(goals);
      if (begun) running = { name: begun, sinceSeconds: processorSeconds() };
      if (failure) this.#onFailure(failure);
      if (ended) this.#countCase(ended);
    });
    try {
      return await new Promise((resolve, reject) => {
        const stop = (kind: string, report = kind) => resolve({ kind, name: running.name, report });
        worker.on("exit", () => resolve(undefined));
        worker.on("error", (error) => (running ? stop(error.message, error.stack) : reject(error)));
        watch = setInterval(() => {
          if (!running) return;
          const seconds = processorSeconds() - running.sinceSeconds;
          if (seconds > caseSeconds) stop(`It ran for over ${caseSeconds} s.`);
          if (process.memoryUsage.rss() > memoryMB * 2 ** 20) stop(`It took over ${memoryMB} MB.`);
        }, WATCH_MS);
      });
    } finally {
      clearInterval(watch);
      worker.removeAllListeners("message");
      await worker.terminate();
    }
  }

  #countCase({ kind, reached, covered }): void {
    this.cases++;
    for (const stage of reached) count(this.stages, stage);
    for (const goal of covered) this.uncovered.delete(goal);
    if (kind) count(this.kinds, kind);
  }
}
