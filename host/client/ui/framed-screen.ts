// The frame of a screen that hides the world: a heading above, columns, and a footer.
import { button, type Child, el } from "./dom.ts";
import { keycaps } from "./keycaps.ts";

export function framedScreen(className: string, ...children: Child[]): HTMLElement {
  return el("section", `screen framed ${className}`, ...children);
}

export function backButton(goBack: () => void): HTMLButtonElement {
  return button("quiet", goBack, "Back", keycaps("menu"));
}

export function heading(title: string, ...controls: Child[]): HTMLElement {
  return el("header", "", el("h1", "", title), ...controls);
}
