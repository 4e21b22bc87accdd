import { el, fill, quoted, whenChanged } from "../../ui/dom.ts";
import type { AddOn, Editor } from "../editor.ts";
import { runShortcut } from "../input/shortcuts.ts";
import { icon } from "./icon.ts";

const STEPS = [
  { kind: "undo", verb: "Undo", keys: "Ctrl+Z", path: "M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3" },
  { kind: "redo", verb: "Redo", keys: "Ctrl+Y", path: "M15 14l5-5-5-5M20 9H10a6 6 0 0 0 0 12h3" },
] as const;

/** Undo and Redo, each with the name of the edit that it would take back or make again. */
export function history(editor: Editor): AddOn {
  const [undo, redo] = STEPS.map(({ kind, verb, keys, path }) => {
    const run = (): unknown => editor.edit({ kind });
    const button = editor.addButton(verb, run);
    button.className = "history";
    const show = whenChanged((label: string | undefined) => {
      button.disabled = label === undefined;
      button.ariaLabel = label === undefined ? verb : `${verb}: ${label}`;
      button.title = `${button.ariaLabel} (${keys})`;
      fill(button, icon(path), el("span", "", verb, label && el("small", "muted", quoted(label))));
    });
    return { run, show };
  });
  return {
    onFeed({ status }) {
      undo.show(status.undo);
      redo.show(status.redo);
    },
    onKey: (event) =>
      runShortcut(event, { "Ctrl+z": undo.run, "Ctrl+y": redo.run, "Ctrl+Shift+z": redo.run }),
  };
}
