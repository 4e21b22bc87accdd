// Turns a mouse and fingers into taps, drags, pinches and long presses.
import { keepTouches } from "../../input/touch-controls.ts";
import type { Drag, Spot } from "../editor.ts";

export interface GestureListener {
  tap(spot: Spot): void;
  /** With the main button or one finger. */
  drag(start: Spot): Drag;
  /** With the right button. */
  look(start: Spot): Drag;
  /** With the middle button, or at the middle of two fingers. */
  pan(start: Spot): Drag;
  /** Above 1, it comes nearer. */
  zoom(spot: Spot, factor: number): void;
  /** A right click or a long press. It follows a finger that stays down. */
  summon(spot: Spot): Drag;
  hover(spot: Spot | undefined): void;
}

const LONG_PRESS_MS = 500;
/** A press may wander this far and still be a tap. */
const SLOP_PX = { mouse: 4, touch: 10 };
const BUTTONS = { main: 0, middle: 1, right: 2 };
/** A notch of a wheel is about 100. */
const WHEEL_PER_DOUBLING = 500;

interface Press {
  start: Spot;
  button: number;
  downMs: number;
  timer?: ReturnType<typeof setTimeout>;
  isLong?: boolean;
}

function spotOf({ x, y, shiftKey, pointerType }: MouseEvent & { pointerType?: string }): Spot {
  return { x, y, isTouch: (pointerType ?? "mouse") !== "mouse", adds: shiftKey };
}

function apart(a: Spot, b: Spot): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function between(a: Spot, b: Spot): Spot {
  return { ...a, x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

export class Gestures {
  readonly #on: GestureListener;
  /** By pointer id: at most two. */
  readonly #down = new Map<number, Spot>();
  /** Of a lone pointer, until a second comes or it is given up. */
  #press: Press | undefined;
  #drag: Drag | undefined;

  constructor(surface: HTMLElement, on: GestureListener) {
    this.#on = on;
    surface.addEventListener("pointerdown", (event) => {
      // A field would otherwise keep a tablet's keyboard over the picture.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      surface.setPointerCapture(event.pointerId);
      this.#onDown(event);
    });
    surface.addEventListener("pointermove", (event) => this.#onMove(event));
    surface.addEventListener("pointerup", (event) => this.#onUp(event));
    surface.addEventListener("pointercancel", () => this.cancel());
    surface.addEventListener("pointerleave", () => on.hover(undefined));
    keepTouches(surface);
    surface.addEventListener("wheel", (event) => {
      event.preventDefault();
      on.zoom(spotOf(event), 2 ** (-event.deltaY / WHEEL_PER_DOUBLING));
    });
  }

  get isDragging(): boolean {
    return this.#drag !== undefined;
  }

  /** True if there was a drag to give up. */
  cancel(): boolean {
    this.#down.clear();
    return this.#giveUp();
  }

  #giveUp(): boolean {
    const drag = this.#drag;
    clearTimeout(this.#press?.timer);
    this.#press = undefined;
    this.#drag = undefined;
    drag?.cancel();
    return drag !== undefined;
  }

  #onDown(event: PointerEvent): void {
    if (event.isPrimary) this.cancel();
    if (this.#down.size === 2) return;
    const start = spotOf(event);
    this.#down.set(event.pointerId, start);
    const [first, second] = this.#down.values();
    if (second) {
      this.#giveUp();
      this.#drag = this.#on.pan(between(first, second));
      return;
    }
    const press: Press = { start, button: event.button, downMs: event.timeStamp };
    this.#press = press;
    if (!start.isTouch) return;
    press.timer = setTimeout(() => {
      press.isLong = true;
      this.#drag = this.#on.summon(start);
    }, LONG_PRESS_MS);
  }

  #onMove(event: PointerEvent): void {
    const spot = spotOf(event);
    if (!spot.isTouch) this.#on.hover(spot);
    if (!this.#down.has(event.pointerId)) return;
    const before = [...this.#down.values()];
    this.#down.set(event.pointerId, spot);
    const [first, second] = this.#down.values();
    if (second) {
      this.#drag?.move(between(first, second));
      const spread = Math.max(1, apart(first, second)) / Math.max(1, apart(before[0], before[1]));
      this.#on.zoom(between(first, second), spread);
      return;
    }
    const press = this.#press;
    const slopPx = spot.isTouch ? SLOP_PX.touch : SLOP_PX.mouse;
    if (press && apart(press.start, spot) > slopPx) {
      this.#shortenIfLate(press, event);
      this.#drag ??= this.#dragFrom(press);
    }
    this.#drag?.move(spot);
  }

  #dragFrom({ start, button, timer }: Press): Drag {
    clearTimeout(timer);
    if (button === BUTTONS.main) return this.#on.drag(start);
    return button === BUTTONS.middle ? this.#on.pan(start) : this.#on.look(start);
  }

  #onUp(event: PointerEvent): void {
    if (!this.#down.delete(event.pointerId)) return;
    const press = this.#press;
    if (press) this.#shortenIfLate(press, event);
    const drag = this.#drag;
    this.#drag = undefined;
    this.#giveUp();
    if (drag) drag.end();
    else if (press?.button === BUTTONS.main) this.#on.tap(press.start);
    else if (press?.button === BUTTONS.right) this.#on.summon(press.start);
  }

  /** On a busy page the timer can run before an event that happened earlier is heard of. */
  #shortenIfLate(press: Press, { timeStamp }: PointerEvent): void {
    if (!press.isLong || timeStamp - press.downMs >= LONG_PRESS_MS) return;
    press.isLong = false;
    this.#drag?.cancel();
    this.#drag = undefined;
  }
}
