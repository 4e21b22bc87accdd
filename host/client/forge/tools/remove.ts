import type { AddOn, Editor, Tool } from "../editor.ts";
import { runShortcut } from "../input/shortcuts.ts";
import { TINTS } from "../view/tints.ts";
import { whyNotRemove } from "./rights.ts";

export function removing(editor: Editor): AddOn {
  const remove = (iids: string[]): void => {
    const entries = iids.map((target) => ({ op: "remove" as const, target }));
    if (entries.length > 0) void editor.edit({ kind: "apply", entries });
  };
  const removeSelection = (): void => remove([...editor.selection]);

  const tool: Tool = {
    id: "remove",
    label: "Remove",
    icon: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v6M14 11v6",
    hoverTint: TINTS.removed,
    hint: (verb) => `${verb} a thing to remove it. Undo brings it back.`,
    whyNot: (thing) => whyNotRemove(editor.status, thing),
    onEnter: () => editor.select([]),
    onTap: ({ thing }) => remove(thing ? [thing.iid] : []),
  };
  return {
    tools: [tool],
    onKey: (event) =>
      !event.repeat && runShortcut(event, { Delete: removeSelection, Backspace: removeSelection }),
  };
}
