import type { BaseDocument } from "../../../kernel/formats/documents.ts";
import { BINDINGS, type Command } from "../input/bindings.ts";
import { button, el, fill, quoted } from "./dom.ts";
import { type BindingName, controlRow, keycaps } from "./keycaps.ts";
import { Options } from "./options.ts";
import { wordmark } from "./wordmark.ts";

export interface MenuListener {
  play(): void;
  command(command: Command): void;
  respawn(): void;
}

const IN_THE_MENU = ["mods", "build", "usage", "console"] as const;

/** The title screen, and afterwards what Esc shows. The world runs on behind it. */
export class Menu {
  readonly element: HTMLElement;
  readonly options = new Options();
  readonly #world = el("div", "menu-world");
  readonly #play: HTMLButtonElement;
  readonly #respawn: HTMLButtonElement;

  constructor(on: MenuListener) {
    this.#play = button("menu-item", on.play, "Play");
    const respawn = (): void => {
      on.respawn();
      on.play();
    };
    this.#respawn = button("menu-item minor", respawn, "Back to the start");
    this.#respawn.hidden = true;
    const items = IN_THE_MENU.map((name) =>
      button("menu-item", () => on.command(name), BINDINGS[name].label, keycaps(name)),
    );
    const names = (Object.keys(BINDINGS) as BindingName[]).filter(
      (name) => !IN_THE_MENU.some((listed) => listed === name),
    );
    this.element = el(
      "section",
      "screen menu",
      el("nav", "", wordmark(), this.#world, this.#play, ...items, this.#respawn),
      el(
        "aside",
        "card",
        el("h3", "", "Controls"),
        el("ul", "controls", ...names.map((name) => controlRow(name))),
        this.options.element,
      ),
    );
  }

  onShow(): void {
    this.#play.focus();
  }

  addItem(label: string, onClick: () => void): HTMLButtonElement {
    const item = button("menu-item minor", onClick, label);
    this.#respawn.before(item);
    return item;
  }

  setBase(base: BaseDocument | undefined): void {
    const { title = "", attribution } = base ?? {};
    fill(
      this.#world,
      el("h2", "", quoted(title)),
      attribution && el("p", "muted", quoted(attribution)),
    );
  }

  setStarted(): void {
    this.#play.textContent = "Resume";
    this.#respawn.hidden = false;
  }
}
