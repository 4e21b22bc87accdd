// Files that leave the page, and files that are brought to it.
import { el, field } from "./dom.ts";

export function offerDownload(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  Object.assign(el("a", ""), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** A hidden input, whose `click` asks for a file. One with the extension may also be dropped anywhere. */
export function filePicker(
  label: string,
  extension: string,
  on: { isAvailable(): boolean; pick(file: File): void },
): HTMLInputElement {
  const picker = field("file", label);
  Object.assign(picker, { accept: extension, hidden: true });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) on.pick(file);
  });
  // Captured, so that it is not taken for a mod.
  const onDrop = (event: DragEvent): void => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file?.name.toLowerCase().endsWith(extension) || !on.isAvailable()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    dispatchEvent(new DragEvent("dragleave"));
    on.pick(file);
  };
  addEventListener("drop", onDrop, { capture: true });
  return picker;
}
