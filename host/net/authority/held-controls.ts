import type { Action } from "../../../kernel/players/inputs.ts";
import type { Steering } from "./exchange.ts";

type Controls = Extract<Steering, { kind: "controls" }>;

/** What a guest has held down. They send only changes, so after a silence it has to be put back. */
export class HeldControls {
  #controls: Controls | undefined;
  readonly #down = new Set<Action>();

  note(input: Steering): void {
    if (input.kind === "controls") this.#controls = input;
    else if (input.isDown) this.#down.add(input.action);
    else this.#down.delete(input.action);
  }

  /** The inputs that let go of it all. */
  released(): Steering[] {
    const still = this.#controls && ({ ...this.#controls, move: [0, 0], pedals: [0, 0] } as const);
    return [...(still ? [still] : []), ...this.#actions(false)];
  }

  /** The inputs that take hold of it again. `use` and `drop` would act a second time. */
  resumed(): Steering[] {
    this.#down.delete("use");
    this.#down.delete("drop");
    return [...(this.#controls ? [this.#controls] : []), ...this.#actions(true)];
  }

  #actions(isDown: boolean): Steering[] {
    return [...this.#down].map((action) => ({ kind: "action", action, isDown }));
  }
}
