import { el, field, toggle } from "./dom.ts";

function slider(label: string, min: number, max: number): HTMLInputElement {
  const range = { min: String(min), max: String(max), step: "0.1", value: "1" };
  return Object.assign(field("range", label), range);
}

/** The player's own preferences, which no mod sees. */
export class Options {
  readonly #volume = slider("Volume", 0, 1);
  readonly #speed = slider("Look speed", 0.2, 3);
  readonly #invert = toggle("Invert up and down", false, () => {});
  readonly element = el(
    "div",
    "options",
    ...[this.#volume, this.#speed, this.#invert].map((input) =>
      el("label", "", input.ariaLabel ?? "", input),
    ),
  );

  get volume(): number {
    return this.#volume.valueAsNumber;
  }

  get lookScale(): [right: number, up: number] {
    const speed = this.#speed.valueAsNumber;
    return [speed, this.#invert.checked ? -speed : speed];
  }
}
