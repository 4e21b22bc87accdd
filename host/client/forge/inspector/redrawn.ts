import { type Child, el, fill } from "../../ui/dom.ts";

const FOCUSABLE = "button, input, select";

/**
 * A part of a panel that is made again only when what it shows has changed, so that a feed never
 * takes a box from under someone who is typing in it.
 */
export class Redrawn {
  readonly element: HTMLElement;
  #shown: string | undefined;

  constructor(className: string) {
    this.element = el("div", className);
  }

  show(facts: unknown, draw: () => Child[]): void {
    const wanted = JSON.stringify(facts);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    const stops = (): HTMLElement[] => [...this.element.querySelectorAll<HTMLElement>(FOCUSABLE)];
    const focused = stops().indexOf(document.activeElement as HTMLElement);
    fill(this.element, ...draw());
    stops()[focused]?.focus({ preventScroll: true });
  }

  /** After a refused edit, its boxes hold what the world does not. */
  forget(): void {
    this.#shown = undefined;
  }
}
