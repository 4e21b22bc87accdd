// The menu's two items: exporting the last minute, and watching a recording.
import type { Feature, Shell } from "../page/shell.ts";
import { el, field } from "../ui/dom.ts";
import { clockText } from "./timeline.ts";
import { refusalText, Viewer } from "./viewer.ts";

const EXTENSION = ".myrec";

function offerDownload(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(el("a", ""), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

async function exportBugReport({ link, toasts }: Shell): Promise<void> {
  const packed = await link.call("exportRecording");
  if ("refusal" in packed) {
    toasts.tell("fault", "The bug report could not be made", refusalText(packed));
    return;
  }
  const name = `bug-report-${packed.endTick}${EXTENSION}`;
  offerDownload(name, packed.file as Uint8Array<ArrayBuffer>);
  const length = clockText(packed.endTick - packed.startTick);
  const text = `${name} holds the last ${length} of play, and your mods. Anyone can watch it, or check it with \`modyard replay\`.`;
  toasts.tell("good", "Bug report exported", text);
}

export function replayFeature(shell: Shell): Feature {
  const viewer = new Viewer(shell);
  const picker = field("file", "Recording");
  Object.assign(picker, { accept: EXTENSION, hidden: true });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) void viewer.open(file);
  });
  // Captured, so that it is not taken for a mod.
  const onDrop = (event: DragEvent): void => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file?.name.toLowerCase().endsWith(EXTENSION) || shell.screens.mode === "loading") return;
    event.preventDefault();
    event.stopImmediatePropagation();
    dispatchEvent(new DragEvent("dragleave"));
    void viewer.open(file);
  };
  addEventListener("drop", onDrop, { capture: true });

  const exportItem = shell.menu.addItem("Export a bug report", async () => {
    exportItem.disabled = true;
    await exportBugReport(shell);
    exportItem.disabled = false;
  });
  shell.menu.addItem("Watch a recording", () => picker.click());
  return { elements: [viewer.element, picker] };
}
