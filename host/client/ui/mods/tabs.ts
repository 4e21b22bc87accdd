import { button, el } from "../dom.ts";

interface Tab {
  label: string;
  /** Hidden while another tab is showing. */
  elements: HTMLElement[];
  onShow?(): void;
}

export class Tabs {
  readonly element: HTMLElement;
  readonly #buttons: Map<Tab, HTMLElement>;

  constructor(tabs: Tab[]) {
    this.#buttons = new Map(tabs.map((tab) => [tab, button("", () => this.#show(tab), tab.label)]));
    this.element = el("nav", "tabs", ...this.#buttons.values());
    this.showFirst();
  }

  showFirst(): void {
    const [first] = this.#buttons.keys();
    this.#show(first);
  }

  #show(shown: Tab): void {
    for (const [tab, tabButton] of this.#buttons) {
      tabButton.ariaPressed = String(tab === shown);
      for (const element of tab.elements) element.hidden = tab !== shown;
    }
    shown.onShow?.();
  }
}
