import { CONTROL_OF_PAD_BUTTON } from "./bindings.ts";
import { activateFocused, adjustFocused, moveFocus } from "./focus.ts";
import type { InputTarget } from "./input-target.ts";
import { type Axes, isAction } from "./player-controls.ts";

const DEAD_ZONE = 0.18;
const LOOK_RAD_PER_S = 3;
const PAD = { a: 0, b: 1, leftTrigger: 6, rightTrigger: 7, up: 12, down: 13, left: 14, right: 15 };

/** From 0 at the dead zone's edge to 1, with up as positive. */
function stick(x = 0, y = 0): Axes {
  const length = Math.hypot(x, y);
  if (length <= DEAD_ZONE) return [0, 0];
  const gain = (Math.min(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length;
  return [x * gain, -y * gain];
}

/** The first pad that has the standard layout. */
export class Gamepads {
  readonly #target: InputTarget;
  #pressed = new Set<number>();

  constructor(target: InputTarget) {
    this.#target = target;
  }

  poll(elapsedS: number): void {
    // A browser may keep gamepads from a plain-HTTP address.
    const pad = navigator.getGamepads?.().find((one) => one?.mapping === "standard");
    const { axes = [], buttons = [] } = pad ?? {};
    const before = this.#pressed;
    this.#pressed = new Set(buttons.flatMap(({ pressed }, index) => (pressed ? [index] : [])));
    for (const index of before) if (!this.#pressed.has(index)) this.#onButton(index, false);
    for (const index of this.#pressed) if (!before.has(index)) this.#onButton(index, true);

    const move = stick(axes[0], axes[1]);
    const look = stick(axes[2], axes[3]);
    if (this.#pressed.size > 0 || [...move, ...look].some(Boolean))
      this.#target.noticeDevice("gamepad");
    if (!this.#target.isPlaying()) return;
    const [right, up] = this.#target.lookScale();
    // Squared, so that a small push aims finely.
    const turnRad = LOOK_RAD_PER_S * elapsedS * Math.hypot(...look);
    this.#target.controls.turn(look[0] * turnRad * right, look[1] * turnRad * up);
    const pull = (index: number): number => buttons.at(index)?.value ?? 0;
    this.#target.controls.squeeze(pull(PAD.rightTrigger), pull(PAD.leftTrigger));
    this.#target.controls.move("gamepad", move);
  }

  #onButton(index: number, isDown: boolean): void {
    const control = CONTROL_OF_PAD_BUTTON.get(index);
    if (control && !isAction(control)) {
      if (isDown) this.#target.command(control);
    } else if (!this.#target.isPlaying()) {
      if (isDown) this.#navigate(index);
    } else if (control) {
      this.#target.controls.hold(`Pad${index}`, control, isDown);
    }
  }

  #navigate(index: number): void {
    if (index === PAD.a) activateFocused();
    else if (index === PAD.b) this.#target.command("menu");
    else if (index === PAD.up || index === PAD.down) moveFocus(index === PAD.up ? -1 : 1);
    else if (index === PAD.left || index === PAD.right) adjustFocused(index === PAD.left ? -1 : 1);
  }
}
