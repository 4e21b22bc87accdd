import type { LogLine } from "../../runtime/mod-log.ts";

/** For each mod, so that one mod's flood cannot push out another's lines. */
const MAX_CHARACTERS = 4_000_000;
/** What a line takes beyond its text. */
const LINE_OVERHEAD = 40;

/** The log of a whole run, for `--json`. */
export class KeptLog {
  readonly lines: LogLine[] = [];
  readonly #kept = new Map<string, number>();

  add(line: LogLine): void {
    const before = this.#kept.get(line.mod) ?? 0;
    if (before > MAX_CHARACTERS) return;
    const after = before + LINE_OVERHEAD + line.text.length;
    this.#kept.set(line.mod, after);
    const notice = "(this mod's log is full; run without --json to see all of it)";
    this.lines.push(after > MAX_CHARACTERS ? { ...line, text: notice } : line);
  }
}
