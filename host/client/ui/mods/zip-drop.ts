import { button, el, field } from "../dom.ts";

/** A button that asks for zips. Those dropped anywhere on the page count too. */
export function zipDrop(onFiles: (files: File[]) => void): HTMLElement {
  const picker = field("file", "Mod zips");
  Object.assign(picker, { accept: ".zip", multiple: true, hidden: true });
  picker.addEventListener("change", () => {
    onFiles([...(picker.files ?? [])]);
    // Or choosing the same file again, once it is mended, would go unnoticed.
    picker.value = "";
  });

  const setDragging = (isDragging: boolean) =>
    document.body.classList.toggle("dragging", isDragging);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    setDragging(event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", () => setDragging(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    setDragging(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) onFiles(files);
  });

  const label = [
    el("b", "", "Add a mod"),
    el("small", "muted", "Drop its zip here, or click to choose"),
  ];
  return el(
    "div",
    "zip-drop",
    button("", () => picker.click(), ...label),
    picker,
  );
}
