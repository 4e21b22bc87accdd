import type { ConsoleLine } from "../../../runtime/console/protocol.ts";
import { el, quoted } from "../dom.ts";

const MAX_LINES = 500;
/** Scrolled this near the end, it follows new lines. */
const FOLLOW_PX = 40;

type Line = ConsoleLine | { kind: "command" | "answer" | "warning"; text: string };

function rowOf(line: Line): HTMLElement {
  const origin =
    "mod" in line ? [el("span", "muted", String(line.tick)), el("code", "", line.mod)] : [];
  return el("p", `line ${line.kind}`, ...origin, quoted(line.text));
}

/** The newest lines. Out of sight they cost no layout. */
export class ConsoleLog {
  readonly element = el("div", "console-log");
  #unshown: Line[] = [];
  #isScheduled = false;

  constructor() {
    this.element.role = "log";
  }

  add(line: Line): void {
    this.#unshown.push(line);
    if (this.#unshown.length > 2 * MAX_LINES) this.#unshown = this.#unshown.slice(-MAX_LINES);
    if (this.#isScheduled || this.element.closest("[hidden]")) return;
    this.#isScheduled = true;
    requestAnimationFrame(() => this.flush());
  }

  clear(): void {
    this.#unshown = [];
    this.element.replaceChildren();
  }

  flush(): void {
    const { element } = this;
    const isAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < FOLLOW_PX;
    this.#isScheduled = false;
    element.append(...this.#unshown.splice(0).slice(-MAX_LINES).map(rowOf));
    for (const old of [...element.children].slice(0, -MAX_LINES)) old.remove();
    if (isAtEnd) element.scrollTop = element.scrollHeight;
  }
}
