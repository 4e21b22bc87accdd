import type { Listing, Review } from "../../protocol.ts";
import { button, el, quoted, setText, toggle } from "../dom.ts";
import { signatureBadge } from "./badges.ts";

export interface RowListener {
  select(): void;
  switch(isOn: boolean): void;
}

/** One mod in the list, with its switch. */
export class ModRow {
  readonly element: HTMLElement;
  readonly listing: Listing;
  readonly #switch: HTMLInputElement;
  readonly #note = el("small", "muted");

  constructor(listing: Listing, on: RowListener) {
    const { id, title } = listing.manifest;
    this.listing = listing;
    this.#switch = toggle(`Load ${id}`, false, on.switch);
    this.#switch.disabled = listing.isRequired;
    const name = quoted(title);
    name.classList.add("title");
    const identity = el("span", "byline", signatureBadge(listing), el("code", "", id), this.#note);
    this.element = el("li", "mod-row", button("", on.select, name, identity), this.#switch);
  }

  update(isOn: boolean, isSelected: boolean, world: Review["world"]): void {
    const { id, isRequired } = this.listing;
    const isDependency = !isOn && world?.mods.some((mod) => mod.id === id);
    this.#switch.checked = isOn || isRequired;
    this.element.ariaCurrent = String(isSelected);
    setText(this.#note, isRequired ? "always on" : isDependency ? "another mod needs it" : "");
  }
}
