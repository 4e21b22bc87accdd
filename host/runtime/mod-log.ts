export interface LogLine {
  tick: number;
  mod: string;
  text: string;
  /** The private instance that it was said in. */
  instance?: number;
}

const MAX_LINES_PER_TICK = 64;
const MAX_NOTICES = 100;
const MAX_LINE_LENGTH = 1024;

/** Cuts a mod's text to the length of a log line. */
export function clipped(text: string): string {
  return text.length <= MAX_LINE_LENGTH ? text : `${text.slice(0, MAX_LINE_LENGTH)}…`;
}

/** Passes on one mod's log lines, up to a number a tick. */
export class ModLog {
  readonly #mod: string;
  readonly #onLine: ((line: LogLine) => void) | undefined;
  readonly #noticed = new Set<string>();
  #tick = -1;
  #lines = 0;

  constructor(mod: string, onLine: ((line: LogLine) => void) | undefined) {
    this.#mod = mod;
    this.#onLine = onLine;
  }

  /** The host's word about the mod's wiring. Each is said once, since a loop would repeat it. */
  notice(tick: number, text: string): void {
    if (this.#noticed.has(text) || this.#noticed.size >= MAX_NOTICES) return;
    this.#noticed.add(text);
    this.write(tick, text);
  }

  write(tick: number, text: string): void {
    this.#lines = tick === this.#tick ? this.#lines + 1 : 1;
    this.#tick = tick;
    if (this.#lines > MAX_LINES_PER_TICK + 1) return;
    const notice = `(more than ${MAX_LINES_PER_TICK} lines this tick; the rest are dropped)`;
    const shown = this.#lines > MAX_LINES_PER_TICK ? notice : clipped(text);
    this.#onLine?.({ tick, mod: this.#mod, text: shown });
  }
}
