import { button, el, meter } from "./dom.ts";
import { wordmark } from "./wordmark.ts";

/** Also shows why the game has stopped, if it does. */
export class LoadingScreen {
  readonly hidesWorld = true;
  readonly isModal = true;
  readonly #bar = meter(0);
  readonly #label = el("p", "muted", "Starting");
  readonly #body = el("div", "loading-body", this.#bar, this.#label);
  readonly element = el("section", "screen loading", wordmark(), this.#body);
  #hasFailed = false;

  onShow(): void {
    this.#bar.value = 0;
  }

  progress(label: string, fraction: number): void {
    this.#label.textContent = label;
    this.#bar.value = Math.max(this.#bar.value, fraction);
  }

  /** The first failure is the cause of any others, so it stays. */
  fail(message: string): void {
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    this.#body.role = "alert";
    this.#body.replaceChildren(
      el("h2", "", "The game has stopped"),
      el("pre", "notice error", message),
      button("primary", () => location.reload(), "Start again"),
    );
  }
}
