// Files that leave the page, and files that are brought to it.
import { el, field } from "./dom.ts";

export function offerDownload(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  Object.assign(el("a", ""), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** A hidden input, whose `click` asks for files. */
export function fileInput(
  label: string,
  extension: string,
  onFiles: (files: File[]) => void,
): HTMLInputElement {
  const input = Object.assign(field("file", label), { accept: extension, hidden: true });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // Or choosing the same file again, once it is mended, would go unnoticed.
    input.value = "";
    if (files.length > 0) onFiles(files);
  });
  return input;
}

/** The same for one file, which may also be dropped anywhere if it has the extension. */
export function filePicker(
  label: string,
  extension: string,
  on: { isAvailable(): boolean; pick(file: File): void },
): HTMLInputElement {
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
  return fileInput(label, extension, ([file]) => on.pick(file));
}
