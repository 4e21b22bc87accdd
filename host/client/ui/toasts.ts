import type { ConsoleLine } from "../protocol.ts";
import { el, quoted } from "./dom.ts";

const MAX_SHOWN = 3;
const SHOWN_MS = 10_000;

/** Announces what has gone wrong, without stopping play. The console keeps the whole text. */
export class Toasts {
  readonly element = el("div", "toasts");
  #titles = new Map<string, string>();

  constructor() {
    this.element.role = "status";
  }

  /** For a new world. `titles` is by mod id. */
  reset(titles: Map<string, string>): void {
    this.#titles = titles;
    this.element.replaceChildren();
  }

  announce({ kind, mod, text }: ConsoleLine): void {
    const outcome = kind === "suspension" ? "is suspended" : "had a fault";
    // The id comes first, because a title may be anything.
    const heading = mod
      ? el("h4", "", el("code", "", mod), ` ${outcome}`, quoted(this.#titles.get(mod) ?? ""))
      : el("h4", "", "Something could not be shown");
    const toast = el(
      "div",
      `toast card ${kind}`,
      heading,
      el("p", "", quoted(text.split("\n")[0])),
    );
    this.element.append(toast);
    if (this.element.children.length > MAX_SHOWN) this.element.firstElementChild?.remove();
    const fade = toast.animate({ opacity: [1, 0] }, { delay: SHOWN_MS, duration: 400 });
    fade.onfinish = () => toast.remove();
  }
}
