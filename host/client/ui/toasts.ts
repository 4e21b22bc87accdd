import type { ConsoleLine } from "../../runtime/console/protocol.ts";
import { el, quoted } from "./dom.ts";

const MAX_SHOWN = 3;

/** Announces what has gone wrong, without stopping play. The console keeps the whole text. */
export class Toasts {
  readonly element = el("div", "toasts");
  #titles = new Map<string, string>();
  /** By mod: each has one toast at a time, and a suspension is explained by its last fault. */
  readonly #latest = new Map<string, { toast: HTMLElement; cause: string }>();

  constructor() {
    this.element.role = "status";
  }

  /** For a new world. `titles` is by mod id. */
  reset(titles: Map<string, string>): void {
    this.#titles = titles;
    this.#latest.clear();
    this.element.replaceChildren();
  }

  tell(kind: "good" | "warning" | "fault", heading: string, text: string): void {
    this.#show(kind, el("h4", "", heading), text);
  }

  announce({ kind, mod, text }: ConsoleLine): void {
    const isSuspension = kind === "suspension";
    const earlier = this.#latest.get(mod);
    const cause = isSuspension && earlier ? earlier.cause : text.split("\n")[0];
    const outcome = isSuspension ? " is suspended" : " had a fault";
    // The id comes first, because a title may be anything.
    const heading = el("h4", "", el("code", "", mod), outcome, quoted(this.#titles.get(mod) ?? ""));
    earlier?.toast.remove();
    const toast = this.#show(kind, heading, cause);
    if (isSuspension) toast.append(el("p", "muted", text));
    this.#latest.set(mod, { toast, cause });
  }

  #show(kind: string, heading: HTMLElement, text: string): HTMLElement {
    const toast = el("div", `toast card ${kind}`, heading, el("p", "", quoted(text)));
    toast.addEventListener("animationend", () => toast.remove());
    this.element.append(toast);
    if (this.element.children.length > MAX_SHOWN) this.element.firstElementChild?.remove();
    return toast;
  }
}
