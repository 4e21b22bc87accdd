import { el } from "../../ui/dom.ts";

/** The keys for a button or a line of help. They are no part of a button's name. */
export function keys(...names: string[]): HTMLElement {
  const caps = el("span", "keycaps keyboard", ...names.map((name) => el("kbd", "", name)));
  caps.ariaHidden = "true";
  return caps;
}
