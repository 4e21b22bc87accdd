// Edit mode's place in the page. The editor itself is fetched when it is first needed.
import type { Feature, Shell } from "../page/shell.ts";
import { el } from "../ui/dom.ts";
import type { EditMode } from "./edit-mode.ts";
import type { Editor } from "./editor.ts";

export const EDITING = "editing";

const element = el("section", "screen forge");
let loading: Promise<EditMode> | undefined;

function load(shell: Shell): Promise<EditMode> {
  loading ??= import("./edit-mode.ts").then(({ EditMode }) => EditMode.create(shell, element));
  return loading;
}

/** Up to date, but not opened. */
export async function editorOf(shell: Shell): Promise<Editor> {
  const editor = await load(shell);
  await editor.refresh();
  return editor;
}

export function forgeFeature(shell: Shell): Feature {
  const follow = async (): Promise<void> => (await load(shell)).followScreen();
  shell.screens.add(EDITING, { element, onShow: follow, onHide: follow });
  return { elements: [element] };
}
