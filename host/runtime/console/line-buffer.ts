import type { ConsoleLine } from "./protocol.ts";

const MAX_CHATTER = 200;

/** Console lines that the page has yet to collect. */
export class LineBuffer {
  #lines: ConsoleLine[] = [];
  #chatter = 0;
  #dropped = 0;

  /** A flood of log lines never crowds out a fault; the kernel bounds how many of those there are. */
  add(line: ConsoleLine): void {
    const isChatter = line.kind === "log" || line.kind === "trace";
    if (isChatter && ++this.#chatter > MAX_CHATTER) this.#dropped++;
    else this.#lines.push(line);
  }

  prepend(earlier: LineBuffer): void {
    this.#lines = [...earlier.#lines, ...this.#lines];
  }

  take(tick: number): ConsoleLine[] {
    const lines = this.#lines;
    if (this.#dropped > 0) {
      const text = `${this.#dropped} more lines came too fast to keep.`;
      lines.push({ kind: "warning", tick, mod: "", text });
    }
    this.#lines = [];
    this.#chatter = 0;
    this.#dropped = 0;
    return lines;
  }
}
