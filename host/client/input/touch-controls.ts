import type { Action } from "../../../kernel/players/inputs.ts";
import type { HelpLine } from "../../../kernel/players/views.ts";
import type { Update } from "../protocol.ts";
import { button, type Child, el, fill, quoted, whenChanged } from "../ui/dom.ts";
import { BINDINGS, type Command, type Device } from "./bindings.ts";
import type { InputTarget } from "./input-target.ts";

const STICK_RADIUS_PX = 56;
/** Pushed this far past its rim, the stick sprints. */
const SPRINT_REACH = 1.6;
const RAD_PER_PIXEL = 0.005;
const ALWAYS: [Action, string][] = [
  ["use", "Use"],
  ["jump", "Jump"],
];

interface Finger {
  down?(event: PointerEvent): void;
  move?(event: PointerEvent): void;
  up?(): void;
}

/**
 * Stops the browser from making gestures of its own there. It would click on whatever a tap has
 * opened, and after a flick it would take the next tap to stop a scroll.
 */
export function keepTouches(element: HTMLElement): void {
  element.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault());
}

/** Follows the first finger that comes down on an element, until it lifts. */
function follow(element: HTMLElement, finger: Finger): void {
  let id: number | undefined;
  keepTouches(element);
  element.addEventListener("pointerdown", (event) => {
    if (id !== undefined && element.hasPointerCapture(id)) return;
    id = event.pointerId;
    finger.down?.(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId === id) finger.move?.(event);
  });
  for (const ending of ["pointerup", "pointercancel"] as const) {
    element.addEventListener(ending, ({ pointerId }) => {
      if (pointerId !== id) return;
      id = undefined;
      finger.up?.();
    });
  }
}

/** Another device lays the screen out anew, so a press on a control waits for its click. */
function noticePointers(target: InputTarget): void {
  let device: Device = "keyboard";
  const onDown = ({ pointerType, target: pressed }: PointerEvent): void => {
    device = pointerType === "mouse" ? "keyboard" : "touch";
    if (!(pressed as Element).closest("button, label, input, select")) target.noticeDevice(device);
  };
  const onClick = ({ detail }: MouseEvent): void => {
    if (detail > 0) target.noticeDevice(device);
  };
  addEventListener("pointerdown", onDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
}

/** Play by touch: a stick on the left, looking on the right, and a button for each action. */
export class TouchControls {
  readonly element: HTMLElement;
  readonly #target: InputTarget;
  readonly #actions = el("div", "touch-actions");
  readonly #cursor = this.#commandButton("cursor");

  readonly #showActions = whenChanged((help: HelpLine[]) => {
    const labels = new Map(ALWAYS);
    for (const { action, label } of help) if (action !== "move") labels.set(action, label);
    // A button that goes from under a finger never hears it lift.
    for (const action of this.#shown) this.#target.controls.hold(`Touch ${action}`, action, false);
    this.#shown = [...labels.keys()];
    fill(this.#actions, ...[...labels].map(([action, label]) => this.#key(action, quoted(label))));
  });
  #shown: Action[] = [];

  constructor(target: InputTarget) {
    this.#target = target;
    const commands = (["build", "camera", "menu"] as const).map((one) => this.#commandButton(one));
    this.element = el(
      "div",
      "touch-controls touch",
      this.#stick(),
      this.#lookPad(),
      this.#actions,
      el("div", "touch-commands", this.#cursor, ...commands),
    );
    noticePointers(target);
  }

  update(self: Update["self"], { hasButtons }: { hasButtons: boolean }): void {
    this.#showActions(self?.help ?? []);
    this.#cursor.hidden = !hasButtons;
  }

  #commandButton(command: Command): HTMLElement {
    return button("", () => this.#target.command(command), BINDINGS[command].label);
  }

  #key(action: Action, label: Child): HTMLElement {
    const key = el("button", "", label);
    const hold = (isDown: boolean): void =>
      this.#target.controls.hold(`Touch ${action}`, action, isDown);
    follow(key, { down: () => hold(true), up: () => hold(false) });
    return key;
  }

  /** Its middle is wherever the thumb lands. */
  #stick(): HTMLElement {
    const knob = el("i", "");
    const ring = el("div", "touch-stick", knob);
    const pad = el("div", "touch-move", ring);
    let from = { x: 0, y: 0 };
    const push = (right: number, forward: number): void => {
      const reach = Math.hypot(right, forward);
      const [x, y] = [right / Math.max(1, reach), forward / Math.max(1, reach)];
      knob.style.translate = `${x * STICK_RADIUS_PX}px ${-y * STICK_RADIUS_PX}px`;
      this.#target.controls.move("touch", [x, y]);
      // In a seat the same action is something else, and has a button.
      const isSprinting = reach > SPRINT_REACH && !this.#shown.includes("sprint");
      this.#target.controls.hold("Touch stick", "sprint", isSprinting);
    };
    follow(pad, {
      down: ({ x, y }) => {
        from = { x, y };
        ring.style.inset = `${y}px auto auto ${x}px`;
      },
      move: ({ x, y }) => push((x - from.x) / STICK_RADIUS_PX, (from.y - y) / STICK_RADIUS_PX),
      up: () => {
        push(0, 0);
        ring.style.inset = "";
      },
    });
    return pad;
  }

  #lookPad(): HTMLElement {
    const pad = el("div", "touch-look");
    let last: PointerEvent;
    follow(pad, {
      down: (event) => {
        last = event;
      },
      move: (event) => {
        const [right, up] = this.#target.lookScale();
        this.#target.controls.turn(
          (event.x - last.x) * RAD_PER_PIXEL * right,
          (last.y - event.y) * RAD_PER_PIXEL * up,
        );
        last = event;
      },
    });
    return pad;
  }
}
