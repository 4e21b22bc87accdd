import { type GuestInput, MAX_INPUTS_PER_MESSAGE } from "./wire/guest-messages.ts";

/** A player's inputs, between the page and the tick that takes them. */
export class InputQueue {
  readonly #others: GuestInput[] = [];
  /** The latest only, since a tick can use no more. */
  #controls: GuestInput | undefined;
  #takenControls = "";

  add(input: GuestInput): void {
    if (input.kind === "controls") this.#controls = input;
    else this.#others.push(input);
  }

  /** As many as one message holds. Controls last until the next, so a repeat is left out. */
  take(): GuestInput[] {
    const inputs = this.#others.splice(0, MAX_INPUTS_PER_MESSAGE - 1);
    const controls = this.#controls;
    this.#controls = undefined;
    const text = JSON.stringify(controls);
    if (!controls || text === this.#takenControls) return inputs;
    this.#takenControls = text;
    return [...inputs, controls];
  }
}
