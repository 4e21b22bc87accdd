import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import type { RecordedEvent } from "../../runtime/recording/segment.ts";
import { el, fill, quoted, whenChanged } from "../ui/dom.ts";
import type { OpenedReplay } from "./protocol.ts";

const SHOWN_TICKS = 5 * TICKS_PER_SECOND;
const MAX_SHOWN = 5;
const MAX_LENGTH = 400;

function caption({ kind, mod, text }: RecordedEvent): HTMLElement {
  const words = kind === "suspension" ? "is suspended." : text.slice(0, MAX_LENGTH);
  return el("li", kind === "log" ? "" : "error", el("code", "", quoted(mod)), quoted(words));
}

/** The faults and log lines of the last few seconds. */
export class Captions {
  readonly element = el("ul", "replay-captions");
  readonly #events: RecordedEvent[];
  readonly #render = whenChanged((events: RecordedEvent[]) =>
    fill(this.element, ...events.map(caption)),
  );

  constructor({ marks, log }: OpenedReplay) {
    // Last, so that a busy log does not push a fault out.
    this.#events = [...log, ...marks];
  }

  show(tick: number): void {
    const recent = this.#events.filter((one) => one.tick < tick && one.tick >= tick - SHOWN_TICKS);
    this.#render(recent.slice(-MAX_SHOWN));
  }
}
