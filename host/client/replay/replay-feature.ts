// The menu's two items: exporting the last minute, and watching a recording.
import type { Feature, Shell } from "../page/shell.ts";
import { filePicker, offerDownload } from "../ui/files.ts";
import { clockText } from "./timeline.ts";
import { refusalText, Viewer } from "./viewer.ts";

const EXTENSION = ".myrec";

async function exportBugReport({ link, toasts }: Shell): Promise<void> {
  const packed = await link.call("exportRecording");
  if ("refusal" in packed) {
    toasts.tell("fault", "The bug report could not be made", refusalText(packed));
    return;
  }
  const name = `bug-report-${packed.endTick}${EXTENSION}`;
  offerDownload(name, new Blob([packed.file as Uint8Array<ArrayBuffer>]));
  const length = clockText(packed.endTick - packed.startTick);
  const text = `${name} holds the last ${length} of play, and your mods. Anyone can watch it, or check it with \`modyard replay\`.`;
  toasts.tell("good", "Bug report exported", text);
}

export function replayFeature(shell: Shell): Feature {
  const viewer = new Viewer(shell);
  const picker = filePicker("Recording", EXTENSION, {
    isAvailable: () => shell.screens.mode !== "loading",
    pick: (file) => viewer.open(file),
  });

  const exportItem = shell.menu.addItem("Export a bug report", async () => {
    exportItem.disabled = true;
    await exportBugReport(shell);
    exportItem.disabled = false;
  });
  shell.menu.addItem("Watch a recording", () => picker.click());
  return { elements: [viewer.element, picker] };
}
