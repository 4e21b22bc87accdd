import { createStore, del, entries, set } from "idb-keyval";
import { counted } from "../../../../kernel/formats/figures.ts";
import type { Clip } from "../../../forge/protocol.ts";
import { button, el, field, fill, onEnter, quoted } from "../../ui/dom.ts";
import { twoStepButton } from "../../ui/two-step-button.ts";
import type { Editor } from "../editor.ts";

const MAX_NAME_LENGTH = 48;

/** Copies that are kept by name in this browser, for any world. */
export class ClipShelf {
  readonly #name = field("text", "Name for the copy");
  readonly #save = button("", () => this.#keep(), "Save");
  readonly form = el("div", "clip-form", this.#name, this.#save);
  readonly list = el("ul", "clips");
  readonly #store = createStore("modyard-clips", "clips");
  readonly #editor: Editor;
  readonly #paste: (clip: Clip) => void;
  #names = new Set<string>();
  #offered: Clip | undefined;

  constructor(editor: Editor, paste: (clip: Clip) => void) {
    this.#editor = editor;
    this.#paste = paste;
    this.#name.placeholder = "Name it to keep it";
    this.#name.maxLength = MAX_NAME_LENGTH;
    this.#name.addEventListener("input", () => this.#showButton());
    onEnter(this.#name, () => this.#save.click());
  }

  /** What Save would keep. */
  offer(clip: Clip | undefined): void {
    this.#offered = clip;
    this.#showButton();
  }

  /** Lists what is kept, after a change if there is one. */
  async show(change?: () => Promise<void>): Promise<void> {
    try {
      await change?.();
      const clips = await entries<string, Clip>(this.#store);
      this.#names = new Set(clips.map(([name]) => name));
      const none = clips.length === 0 && el("li", "muted", "None yet.");
      fill(this.list, ...clips.map(([name, clip]) => this.#row(name, clip)), none);
      this.#showButton();
    } catch (error) {
      this.#editor.say(`This browser will not keep copies: ${error}`, "error");
    }
  }

  #showButton(): void {
    const name = this.#name.value.trim();
    this.#save.disabled = !this.#offered || name === "";
    this.#save.textContent = this.#names.has(name) ? "Replace" : "Save";
  }

  #keep(): Promise<void> {
    const name = this.#name.value.trim();
    return this.show(async () => {
      await set(name, this.#offered, this.#store);
      this.#name.value = "";
      this.#name.blur();
      this.#editor.say(`Saved as “${name}” in this browser.`, "good");
    });
  }

  #row(name: string, clip: Clip): HTMLElement {
    const isReadable = clip.format === 1;
    const note = isReadable
      ? counted(clip.entries.filter(({ op }) => op === "place").length, "thing")
      : "Saved by a newer Modyard";
    const paste = button("", () => this.#paste(clip), "Paste");
    paste.disabled = !isReadable;
    // Undo does not reach the shelf.
    const forget = twoStepButton("Delete", "Delete for good?", () =>
      this.show(() => del(name, this.#store)),
    );
    const title = el("div", "", el("b", "", quoted(name)), el("p", "muted", note));
    return el("li", "", title, paste, forget);
  }
}
