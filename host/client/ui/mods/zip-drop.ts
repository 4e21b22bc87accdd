import { button, el } from "../dom.ts";
import { fileInput } from "../files.ts";

/** A button that asks for zips. Those dropped anywhere on the page count too. */
export function zipDrop(onFiles: (files: File[]) => void): HTMLElement {
  const picker = fileInput("Mod zips", ".zip", onFiles);
  picker.multiple = true;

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
