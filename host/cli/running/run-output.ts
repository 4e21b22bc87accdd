import type { TraceRow } from "../../../kernel/io/dispatcher.ts";
import type { LogLine } from "../../runtime/mod-log.ts";
import type { World } from "../../runtime/world.ts";
import type { Terminal } from "../terminal.ts";
import { KeptLog } from "./kept-log.ts";
import { type RunSummary, summaryLines } from "./summary.ts";

export interface RunOutputOptions {
  trace?: boolean;
  strict?: boolean;
  json?: boolean;
}

/** Between these, the process gets a turn to flush its output and to hear Ctrl+C. */
export const TICKS_PER_BURST = 60;

function stampOf({ tick, instance }: Pick<LogLine, "tick" | "instance">): string {
  return instance === undefined ? `[${tick}]` : `[${tick} in instance ${instance}]`;
}

function traceLine(row: TraceRow): string {
  const { source, output, target, input } = row;
  return `${stampOf(row)} ${`${source} ${output}`.trimEnd()} -> ${target} ${input}`;
}

/** What `run` and `replay` both print. */
export class RunOutput {
  readonly #terminal: Terminal;
  readonly #options: RunOutputOptions;
  readonly #log = new KeptLog();
  readonly #io: TraceRow[] = [];

  constructor(terminal: Terminal, options: RunOutputOptions) {
    this.#terminal = terminal;
    this.#options = options;
  }

  /** For the world's options. */
  get listeners() {
    const terminal = this.#terminal;
    const { json, trace } = this.#options;
    const showRow = (row: TraceRow): unknown =>
      json ? this.#io.push(row) : terminal.print(traceLine(row));
    return {
      onLog: (line: LogLine): void =>
        json ? this.#log.add(line) : terminal.print(`${stampOf(line)} ${line.mod}: ${line.text}`),
      onFault: (_: string, { lines }: { lines: string[] }): void => terminal.note(...lines),
      onSuspend: (mod: string, tick: number): void =>
        terminal.note(`${mod} is suspended from tick ${tick}. Its data stays.`),
      onDelivery: trace ? showRow : undefined,
    };
  }

  /** `more` goes into the JSON, and `lines` go before the table when there is none. */
  finish(world: World, more: object = {}, lines: string[] = []): void {
    const { json, trace, strict } = this.#options;
    const terminal = this.#terminal;
    const instances = [...world.instances].map(([instance, { entityCount, state }]) => {
      return {
        instance,
        entities: entityCount,
        players: state.players.all.map(({ name }) => name),
      };
    });
    const summary: RunSummary = {
      tick: world.tick,
      hash: world.hash(),
      entities: world.entityCount,
      ...(instances.length > 0 && { instances }),
      mods: world.mods(),
    };
    const io = trace ? this.#io : undefined;
    if (json) terminal.json({ ...summary, log: this.#log.lines, io, ...more });
    else terminal.print(...lines, ...summaryLines(summary));
    if (strict && summary.mods.some(({ faults }) => faults.length > 0)) terminal.exitCode = 1;
  }
}
