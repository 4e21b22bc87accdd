// From a saved file to a build on the stage, or to the reason why not.
import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { FSWatcher } from "chokidar";
import { isSameBuild, reasonsFor, type Verdict } from "../../client/dev/messages.ts";
import type { Target } from "../../disk/find-target.ts";
import { openNamedMod } from "../../disk/lone-mod.ts";
import { modulePath, needsCompiling } from "../../packages/mod/code.ts";
import { Problems } from "../../packages/problems.ts";
import type { ConsoleLine } from "../../runtime/console/protocol.ts";
import type { Terminal } from "../terminal.ts";
import { type BuilderOptions, type ModBuild, ModBuilder } from "./mod-builder.ts";
import { isSourceCode, watchMod } from "./mod-watcher.ts";
import { problemLines, problemsOf } from "./problems.ts";
import type { OpenStage, Stage } from "./stage.ts";

/** A burst of writes is over when no file has changed for this long. */
const SETTLE_MS = 10;
/** A build may have failed on a save that was half done, so its errors wait for the rest. */
const SECOND_THOUGHTS_MS = 120;

export class Workshop {
  /** From the first build that compiles and validates. */
  stage: Stage | undefined;
  readonly #target: Target;
  readonly #terminal: Terminal;
  readonly #builder: ModBuilder;
  readonly #openStage: OpenStage;
  /** Since the last build began. */
  #changes: string[] = [];
  #wake: (() => void) | undefined;
  #watching: { module: string | undefined; watcher: FSWatcher } | undefined;
  #offered: { build: ModBuild; offer: string; sinceMs: number } | undefined;
  /** As far as the stage has said. */
  #running: ModBuild | undefined;
  /** Whether the latest build failed to compile or validate. */
  #hasFailed = false;

  constructor(target: Target, options: BuilderOptions, terminal: Terminal, openStage: OpenStage) {
    this.#target = target;
    this.#terminal = terminal;
    this.#builder = new ModBuilder(target, options);
    this.#openStage = openStage;
  }

  /** Builds now and after every change, until `stop`. Throws InputError if the stage cannot open. */
  async run(stop: AbortSignal): Promise<void> {
    stop.addEventListener("abort", () => this.#wake?.());
    try {
      for (let isOnlyCode = false; !stop.aborted; isOnlyCode = await this.#nextChanges(stop)) {
        if (!isOnlyCode) await this.#watch();
        await this.#rebuild(isOnlyCode);
      }
    } finally {
      await this.#watching?.watcher.close();
      await this.stage?.close();
    }
  }

  /** Says whether they are all to source code. */
  async #nextChanges(stop: AbortSignal): Promise<boolean> {
    if (this.#changes.length === 0 && !stop.aborted) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    for (let seen = 0; seen < this.#changes.length && !stop.aborted; ) {
      seen = this.#changes.length;
      await setTimeout(SETTLE_MS);
    }
    return this.#changes.splice(0).every(isSourceCode);
  }

  /** A prebuilt module may be in a folder that is otherwise passed over, so the manifest has a say. */
  async #watch(): Promise<void> {
    const offer = new Problems().attempt(() => openNamedMod(this.#target, ""));
    const module = offer && !needsCompiling(offer) ? modulePath(offer.manifest.value) : undefined;
    if (this.#watching && this.#watching.module === module) return;
    await this.#watching?.watcher.close();
    const watcher = await watchMod(this.#target.path, module, {
      change: (path) => {
        this.#changes.push(path);
        this.#wake?.();
      },
      error: (error) => this.#terminal.note(`Some changes may be missed: ${error}`),
    });
    this.#watching = { module, watcher };
  }

  async #rebuild(isOnlyCode: boolean): Promise<void> {
    const sinceMs = performance.now();
    let build: ModBuild;
    try {
      build = await this.#builder.build(isOnlyCode);
    } catch (error) {
      const reasons = reasonsFor(error);
      await setTimeout(SECOND_THOUGHTS_MS);
      if (this.#changes.length > 0) return;
      this.#hasFailed = true;
      return this.#showFailure(reasons);
    }

    const earlier = this.#offered?.build;
    if (isSameBuild(build, earlier) && !this.#hasFailed) return;
    if (isSameBuild(build, this.#running)) {
      this.#terminal.note(`${build.mod} builds again, and is the same as what is running.`);
    }
    this.#terminal.diagnostics(build.warnings);
    this.#terminal.note(...build.notes.filter((note) => !earlier?.notes.includes(note)));
    this.#hasFailed = false;
    this.#offered = { build, offer: randomUUID(), sinceMs };
    if (this.stage) return this.stage.offer(build, this.#offered.offer);
    this.#running = build;
    this.stage = await this.#openStage(build, {
      line: (line) => this.#showLine(line),
      verdict: (verdict) => this.#showVerdict(verdict),
    });
  }

  #showFailure(reasons: string[][]): void {
    const problems = problemsOf(reasons, this.#target.path);
    const outlook = this.stage
      ? "Not reloaded. The earlier build is still running."
      : "Not started. Waiting for a change.";
    this.#terminal.note(...problems.flatMap(problemLines), outlook);
    this.stage?.show(problems);
  }

  #showVerdict({ offer, outcome, tick, messages }: Verdict): void {
    if (offer !== this.#offered?.offer) return;
    const { build, sinceMs } = this.#offered;
    const what = outcome === "swapped" ? "code" : "files";
    const ms = Math.round(performance.now() - sinceMs);
    if (outcome === "refused") this.#showFailure(messages);
    else {
      this.#running = build;
      const differences = messages.flat().map((line) => `  ${line}`);
      this.#terminal.note(
        `Reloaded ${build.mod}'s ${what} by tick ${tick}, in ${ms} ms.`,
        ...differences,
      );
    }
  }

  #showLine({ kind, tick, mod, text }: ConsoleLine): void {
    if (kind === "log") this.#terminal.print(`[${tick}] ${mod}: ${text}`);
    else if (kind === "suspension")
      this.#terminal.note(`${mod} is suspended from tick ${tick}. Its data stays.`);
    else if (kind === "fault") {
      this.#terminal.note(
        ...problemsOf([text.split("\n")], this.#target.path).flatMap(problemLines),
      );
    } else this.#terminal.note(text);
  }
}
