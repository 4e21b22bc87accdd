import { el, field, toggle } from "./dom.ts";

/** How fast, and which way up, the mouse and the right stick turn the view. */
export class LookOptions {
  readonly #speed = field("range", "Look speed");
  readonly #invert = toggle("Invert up and down", false, () => {});
  readonly element = el(
    "div",
    "look-options",
    el("label", "", "Look speed", this.#speed),
    el("label", "", "Invert up and down", this.#invert),
  );

  constructor() {
    Object.assign(this.#speed, { min: "0.2", max: "3", step: "0.1", value: "1" });
  }

  get scale(): [right: number, up: number] {
    const speed = this.#speed.valueAsNumber;
    return [speed, this.#invert.checked ? -speed : speed];
  }
}
