// Edit mode's place in the page. The editor itself is fetched when it is first needed.
import type { Feature, Shell } from "../page/shell.ts";
import { el } from "../ui/dom.ts";
import type { EditMode } from "./edit-mode.ts";

export const EDITING = "editing";

export function forgeFeature(shell: Shell): Feature {
  const element = el("section", "screen forge");
  let loading: Promise<EditMode> | undefined;
  const follow = async (): Promise<void> => {
    loading ??= import("./edit-mode.ts").then(({ EditMode }) => EditMode.create(shell, element));
    (await loading).followScreen();
  };
  shell.screens.add(EDITING, { element, onShow: follow, onHide: follow });
  return { elements: [element] };
}
