import { el } from "./dom.ts";

export function wordmark(): HTMLElement {
  return el("h1", "wordmark", "Mod", el("span", "", "yard"));
}
