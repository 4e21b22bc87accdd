import type { Widget } from "../../../../kernel/present/effects.ts";
import { el, quoted, setText } from "../dom.ts";
import { minutesAndSeconds } from "../figures.ts";

/** Rounded up, so that a countdown reads 0:00 only when it is over. */
function clockText(seconds: number): string {
  return minutesAndSeconds(Math.ceil(seconds));
}

/** One mod's timer and banner. Each carries the mod's id, so that neither passes for the host's. */
export class Headline {
  readonly #clock = el("b", "");
  readonly #title = quoted("");
  readonly #detail = quoted("");
  readonly #timer: HTMLElement;
  readonly #banner: HTMLElement;
  readonly element: HTMLElement;

  constructor(mod: string) {
    this.#timer = el("p", "timer", this.#clock, el("code", "", mod));
    this.#banner = el("div", "banner", this.#title, this.#detail, el("code", "", mod));
    this.#banner.role = "status";
    this.element = el("div", "headline", this.#timer, this.#banner);
  }

  show(widgets: Widget[]): void {
    const timer = widgets.find((widget) => widget.kind === "timer");
    const banner = widgets.find((widget) => widget.kind === "banner");
    this.#timer.hidden = !timer;
    this.#banner.hidden = !banner;
    if (timer) {
      setText(this.#clock, clockText(timer.seconds));
      this.#timer.classList.toggle("urgent", timer.isUrgent);
    }
    if (banner) {
      setText(this.#title, banner.title);
      setText(this.#detail, banner.detail);
      this.#banner.dataset.tone = banner.tone;
    }
  }
}
