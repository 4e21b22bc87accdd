// A guest's inputs, by the step that they precede: those to be sent, and those to be run again.

import { clamp } from "../../kernel/space/clamp.ts";
import type { Steering, Steps } from "./authority/exchange.ts";
import { HeldControls } from "./authority/held-controls.ts";

type Controls = Extract<Steering, { kind: "controls" }>;

/** Two seconds. A handover that is older than this cannot be caught up with. */
export const KEPT_STEPS = 120;
const STEPS_PER_MESSAGE = 2;
/** Any more wait for the next step, so that a message is never too long. */
const ACTIONS_PER_STEP = 16;

/** As the wire allows them. Undefined if they make no sense, which solo play ignores too. */
function bounded({ move, pedals, yawRad, pitchRad }: Controls): Controls | undefined {
  if (![...move, ...(pedals ?? []), yawRad, pitchRad].every(Number.isFinite)) return undefined;
  return {
    kind: "controls",
    move: [clamp(move[0], -1, 1), clamp(move[1], -1, 1)],
    pedals: pedals && [clamp(pedals[0], 0, 1), clamp(pedals[1], 0, 1)],
    yawRad,
    pitchRad,
  };
}

export class StepLog {
  /** The number of the step that is taken next. */
  next = 0;
  readonly #kept: Steering[][] = [];
  /** What was held down before the oldest of those. */
  readonly #held = new HeldControls();
  readonly #actions: Steering[] = [];
  /** The latest only, since a step can use no more. */
  #controls: Controls | undefined;
  #takenControls = "";
  #firstUnsent = 0;

  /** The inputs of the step that was taken last. */
  get latest(): Steering[] {
    return this.#kept.at(-1) ?? [];
  }

  add(input: Steering): void {
    if (input.kind === "controls") this.#controls = bounded(input) ?? this.#controls;
    else this.#actions.push(input);
  }

  /** Makes the next step. Controls last until the next, so a repeat is left out. */
  take(): void {
    const inputs = this.#actions.splice(0, ACTIONS_PER_STEP);
    const text = JSON.stringify(this.#controls);
    if (this.#controls && text !== this.#takenControls) inputs.push(this.#controls);
    this.#takenControls = text;
    this.#kept.push(inputs);
    this.next++;
    if (this.#kept.length > KEPT_STEPS) {
      for (const input of this.#kept.shift() ?? []) this.#held.note(input);
    }
  }

  /** Undefined until enough have been taken to make a message. */
  takeUnsent(): Steps | undefined {
    const first = this.#firstUnsent;
    const count = this.next - first;
    if (count < STEPS_PER_MESSAGE) return undefined;
    this.#firstUnsent = this.next;
    const inputs = this.#kept
      .slice(-count)
      .flatMap((step, offset) => step.map((input) => ({ offset, input })));
    return { first, count, inputs };
  }

  /** The steps from that one on, so far as they are kept, and what was held down before them. */
  since(step: number): { held: Steering[]; steps: Steering[][] } {
    const skipped = Math.max(0, this.#kept.length - (this.next - step));
    const held = new HeldControls();
    for (const input of [...this.#held.resumed(), ...this.#kept.slice(0, skipped).flat()]) {
      held.note(input);
    }
    return { held: held.resumed(), steps: this.#kept.slice(skipped) };
  }
}
