import { el } from "../../ui/dom.ts";
import type { AddOn, Editor } from "../editor.ts";
import { runShortcut } from "../input/shortcuts.ts";
import { cornersOf } from "../view/strokes.ts";
import { keys } from "./keys.ts";

const KEYS: [keys: string, label: string][] = [
  ["W A S D", "Fly"],
  ["Space C", "Up, down"],
  ["R-drag", "Look"],
  ["Wheel", "Zoom"],
  ["Q R-click", "Tool ring"],
  ["F", "Go to the selection"],
  ["Shift", "Hurry, select several"],
];
const GESTURES = [
  ["One finger", "Turn the view"],
  ["Two fingers", "Pan, pinch to zoom"],
  ["Long press", "Tool ring"],
];

/** How to get about, in a corner; and the key that goes to the selection. */
export function help(editor: Editor): AddOn {
  editor.labels.append(
    el(
      "ul",
      "forge-help",
      ...KEYS.map(([names, label]) =>
        el("li", "control keyboard", keys(...names.split(" ")), label),
      ),
      ...GESTURES.map(([name, label]) => el("li", "control touch", el("kbd", "", name), label)),
    ),
  );
  const goToSelection = (): void => {
    const { figures, selection } = editor;
    const selected = [...selection].flatMap((iid) => figures.get(iid) ?? []);
    editor.frame(selected.flatMap((one) => cornersOf(one.bounds, figures.matrixOf(one))));
  };
  return { onKey: (event) => runShortcut(event, { f: goToSelection }) };
}
