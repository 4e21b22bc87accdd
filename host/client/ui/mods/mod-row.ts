import type { Listing, Review } from "../../protocol.ts";
import { button, el, quoted, setText, toggle } from "../dom.ts";
import { signatureBadge } from "./badges.ts";

export interface RowListener {
  select(): void;
  switch(isOn: boolean): void;
}

export function modButton(listing: Listing, select: () => void, note: HTMLElement): HTMLElement {
  const { id, title } = listing.manifest;
  const name = quoted(title);
  name.classList.add("title");
  const identity = el("span", "byline", signatureBadge(listing), el("code", "", id), note);
  return button("", select, name, identity);
}

/** One mod in the list, with its switch. */
export class ModRow {
  readonly element: HTMLElement;
  readonly listing: Listing;
  readonly #switch: HTMLInputElement;
  readonly #note = el("small", "muted");

  constructor(listing: Listing, on: RowListener) {
    this.listing = listing;
    this.#switch = toggle(`Load ${listing.id}`, false, on.switch);
    this.#switch.disabled = listing.isRequired;
    this.element = el("li", "mod-row", modButton(listing, on.select, this.#note), this.#switch);
  }

  update(isOn: boolean, isSelected: boolean, world: Review["world"]): void {
    const { id, isRequired } = this.listing;
    const isDependency = !isOn && world?.mods.some((mod) => mod.id === id);
    this.#switch.checked = isOn || isRequired;
    this.element.ariaCurrent = String(isSelected);
    setText(this.#note, isRequired ? "always on" : isDependency ? "another mod needs it" : "");
  }
}
