// Edit mode's place in the page. The editor itself is fetched when it is first needed.
import { screenCode } from "../page/screen-code.ts";
import type { Feature, Shell } from "../page/shell.ts";
import { el } from "../ui/dom.ts";
import type { EditMode } from "./edit-mode.ts";

export const EDITING = "editing";

export function forgeFeature(shell: Shell): Feature {
  const element = el("section", "screen forge");
  let editor: Promise<EditMode> | undefined;
  const follow = async (): Promise<void> => (await editor)?.followScreen();
  const open = async (): Promise<void> => {
    const code = await screenCode(shell, "Edit mode", import("./edit-mode.ts"));
    if (code) {
      editor ??= code.EditMode.create(shell, element);
      await follow();
    } else if (shell.screens.mode === EDITING) {
      shell.screens.show("playing");
    }
  };
  shell.screens.add(EDITING, { element, onShow: open, onHide: follow });
  return { elements: [element] };
}
