import { BINDINGS } from "../input/bindings.ts";
import { type Child, el } from "./dom.ts";

export type BindingName = keyof typeof BINDINGS;

/** A control's keys and its pad button. The style shows those of the device last used. */
export function keycaps(name: BindingName): HTMLElement {
  const { keyboard, gamepad } = BINDINGS[name];
  return el(
    "span",
    "keycaps",
    ...keyboard.split(" ").map((key) => el("kbd", "keyboard", key)),
    gamepad && el("kbd", "gamepad", gamepad),
  );
}

export function controlRow(name: BindingName, label: Child = BINDINGS[name].label): HTMLElement {
  const className = BINDINGS[name].gamepad ? "control" : "control keyboard";
  return el("li", className, keycaps(name), el("span", "", label));
}
