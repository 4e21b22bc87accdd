import { el, field, toggle } from "./dom.ts";

function slider(label: string, min: number, max: number): HTMLInputElement {
  const range = { min: String(min), max: String(max), step: "0.1", value: "1" };
  return Object.assign(field("range", label), range);
}

/** A slider ignores a stored value that it cannot take. */
function recall(input: HTMLInputElement): void {
  const key = `option:${input.ariaLabel}`;
  const isSwitch = input.type === "checkbox";
  const stored = localStorage.getItem(key);
  if (isSwitch) input.checked = stored === "true";
  else input.value = stored ?? input.value;
  input.addEventListener("change", () => {
    localStorage.setItem(key, isSwitch ? String(input.checked) : input.value);
  });
}

/** Keeps its value from visit to visit, under its label. */
export function remember(input: HTMLInputElement): void {
  try {
    recall(input);
  } catch {
    // The browser blocks storage, so the value lasts for this visit.
  }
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

  constructor() {
    for (const input of [this.#volume, this.#speed, this.#invert]) remember(input);
  }

  get volume(): number {
    return this.#volume.valueAsNumber;
  }

  get lookScale(): [right: number, up: number] {
    const speed = this.#speed.valueAsNumber;
    return [speed, this.#invert.checked ? -speed : speed];
  }
}
