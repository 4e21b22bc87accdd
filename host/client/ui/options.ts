import { recall, remember } from "../page/stored.ts";
import { el, field, toggle } from "./dom.ts";

type OptionName = "volume" | "lookSpeed" | "invertsLook" | "allowsAssistant";
type KeptOptions = Partial<Record<OptionName, unknown>>;

function slider(label: string, min: number, max: number): HTMLInputElement {
  const range = { min: String(min), max: String(max), step: "0.1", value: "1" };
  return Object.assign(field("range", label), range);
}

/** Keeps a switch or a slider as it is from visit to visit. A slider holds a value to its own range. */
export function keepOption(name: OptionName, input: HTMLInputElement): void {
  const kept = (): KeptOptions | undefined => recall("localStorage", "options");
  const isSwitch = input.type === "checkbox";
  const value = kept()?.[name];
  if (isSwitch) input.checked = value === true;
  else if (typeof value === "number") input.valueAsNumber = value;
  input.addEventListener("change", () => {
    const chosen = isSwitch ? input.checked : input.valueAsNumber;
    remember("localStorage", "options", { ...kept(), [name]: chosen });
  });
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
    keepOption("volume", this.#volume);
    keepOption("lookSpeed", this.#speed);
    keepOption("invertsLook", this.#invert);
  }

  get volume(): number {
    return this.#volume.valueAsNumber;
  }

  get lookScale(): [right: number, up: number] {
    const speed = this.#speed.valueAsNumber;
    return [speed, this.#invert.checked ? -speed : speed];
  }
}
