import { CONTROL_OF_CODE } from "./bindings.ts";
import type { InputTarget } from "./input-target.ts";
import { isAction } from "./player-controls.ts";

export const RAD_PER_PIXEL = 0.0022;
const ARROW_RAD_PER_S = 2;

export function isTyping({ target }: Event): boolean {
  if (target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement) return true;
  return target instanceof HTMLInputElement && ["text", "number", "search"].includes(target.type);
}

export class KeyboardMouse {
  readonly #target: InputTarget;
  readonly #down = new Set<string>();

  constructor(target: InputTarget) {
    this.#target = target;
    addEventListener("keydown", (event) => this.#onKeyDown(event));
    addEventListener("keyup", ({ code }) => this.#set(code, false));
    addEventListener("mouseup", ({ button }) => this.#set(`Mouse${button}`, false));
    addEventListener("mousedown", ({ button }) => {
      if (document.pointerLockElement) this.#set(`Mouse${button}`, true);
    });
    addEventListener("mousemove", ({ movementX, movementY }) => {
      if (document.pointerLockElement)
        this.#look(movementX * RAD_PER_PIXEL, -movementY * RAD_PER_PIXEL);
    });
    addEventListener("contextmenu", (event) => {
      if (target.isPlaying()) event.preventDefault();
    });
    // A key that is let go in another window is never heard of.
    addEventListener("blur", () => this.releaseAll());
  }

  poll(elapsedS: number): void {
    const turnRad = ARROW_RAD_PER_S * elapsedS;
    this.#look(
      turnRad * this.#axis("ArrowRight", "ArrowLeft"),
      turnRad * this.#axis("ArrowUp", "ArrowDown"),
    );
  }

  releaseAll(): void {
    this.#down.clear();
    this.#target.controls.releaseAll();
  }

  #onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const control = CONTROL_OF_CODE.get(event.code);
    const isPlaying = this.#target.isPlaying();
    // A tablet's own keyboard comes up for a field, and the player is still using their fingers.
    if (!isTyping(event)) this.#target.noticeDevice("keyboard");
    if (!control || isAction(control)) {
      if (control && isPlaying) event.preventDefault();
      this.#set(event.code, true);
      return;
    }
    // On a screen, Tab moves the focus and letters are typed.
    if (!isPlaying && control === "cursor") return;
    if (isTyping(event) && control !== "menu") return;
    event.preventDefault();
    if (!event.repeat) this.#target.command(control);
  }

  #set(code: string, isDown: boolean): void {
    if (!this.#target.isPlaying()) return;
    const { controls } = this.#target;
    if (isDown) this.#down.add(code);
    else this.#down.delete(code);
    controls.move("keyboard", [this.#axis("KeyD", "KeyA"), this.#axis("KeyW", "KeyS")]);
    const control = CONTROL_OF_CODE.get(code);
    if (control && isAction(control)) controls.hold(code, control, isDown);
  }

  #axis(positive: string, negative: string): number {
    return Number(this.#down.has(positive)) - Number(this.#down.has(negative));
  }

  #look(rightRad: number, upRad: number): void {
    const [right, up] = this.#target.lookScale();
    if (this.#target.isPlaying()) this.#target.controls.turn(rightRad * right, upRad * up);
  }
}
