import { button, el, fill } from "../../ui/dom.ts";
import type { Panel } from "../editor.ts";
import { icon } from "./icon.ts";

const CROSS = "M6 6l12 12M18 6L6 18";

export class SidePanel {
  readonly #title = el("h2", "");
  readonly #body = el("div", "side-body");
  readonly #close = button("quiet", () => this.close(), icon(CROSS));
  readonly element = el(
    "aside",
    "side-panel card",
    el("header", "", this.#title, this.#close),
    this.#body,
  );
  #shown: Panel | undefined;

  constructor() {
    this.#close.ariaLabel = "Close";
    this.element.hidden = true;
  }

  show(panel: Panel): void {
    if (this.#shown?.content !== panel.content) {
      this.close();
      fill(this.#body, panel.content);
    }
    this.#shown = panel;
    fill(this.#title, panel.title);
    this.element.hidden = false;
  }

  hide(content: HTMLElement): void {
    if (this.#shown?.content !== content) return;
    this.#shown = undefined;
    this.element.hidden = true;
    fill(this.#body);
  }

  /** True if one was showing. */
  close(): boolean {
    const shown = this.#shown;
    if (shown) this.hide(shown.content);
    shown?.onClose?.();
    return shown !== undefined;
  }
}
