/**
 * `playing`, `pointing` (playing with the cursor free, to press mods' buttons), or the name of the
 * screen that is showing.
 */
export type Mode = string;

export interface Screen {
  readonly element: HTMLElement;
  /** The world is not drawn behind it, and Esc goes back to the menu. */
  readonly hidesWorld?: boolean;
  /** No key or button leaves it for another screen. */
  readonly isModal?: boolean;
  onShow?(): void;
  onHide?(): void;
}

/** Which screen is showing, and whether the game has the mouse. */
export class Screens {
  mode: Mode = "loading";
  readonly #screens: Record<Mode, Screen>;
  readonly #onChange: (mode: Mode) => void;

  constructor(screens: Record<Mode, Screen>, onChange: (mode: Mode) => void) {
    this.#screens = screens;
    this.#onChange = onChange;
    document.addEventListener("pointerlockchange", () => {
      const isLocked = document.pointerLockElement !== null;
      // The browser keeps Esc to itself while the mouse is held, so this is how we hear of it.
      if (!isLocked && this.mode === "playing") this.show("menu");
      if (isLocked && this.mode !== "playing") document.exitPointerLock();
    });
  }

  get isWorldHidden(): boolean {
    return this.#screens[this.mode]?.hidesWorld ?? false;
  }

  get isModal(): boolean {
    return this.#screens[this.mode]?.isModal ?? false;
  }

  add(name: Mode, screen: Screen): void {
    this.#screens[name] = screen;
    screen.element.hidden = true;
  }

  show(mode: Mode): void {
    if (mode !== this.mode) this.#screens[this.mode]?.onHide?.();
    this.mode = mode;
    document.body.dataset.mode = mode;
    for (const [name, { element }] of Object.entries(this.#screens)) element.hidden = name !== mode;
    this.#onChange(mode);
    this.#screens[mode]?.onShow?.();
    if (mode !== "playing") document.exitPointerLock();
    else void this.#takeMouse();
  }

  /** A browser refuses without a click or a key, and just after Esc. Play goes on, with a hint. */
  async #takeMouse(): Promise<void> {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (document.body.dataset.device === "touch") return;
    try {
      if (!document.pointerLockElement) await document.body.requestPointerLock();
    } catch {}
  }
}
