// Edit mode's screen: the world behind, a bar above, the tools below and a panel at the side.
import "../../style/forge.css";
import "../../style/forge-labels.css";
import "../../style/forge-panels.css";
import "../../style/forge-tools.css";
import { button, el, field, fill, quoted, setText } from "../../ui/dom.ts";
import { keycaps } from "../../ui/keycaps.ts";
import type { Tone, Tool } from "../editor.ts";
import { icon } from "./icon.ts";
import { SidePanel } from "./side-panel.ts";
import { ToolPicker } from "./tool-picker.ts";

const PLAY = "M8 5v14l11-7z";

export class Layout {
  /** Hears the pointers that are meant for the world. */
  readonly surface = el("div", "forge-surface");
  readonly labels = el("div", "forge-labels");
  readonly panel = new SidePanel();
  readonly picker: ToolPicker;
  readonly snap = field("checkbox", "Snap");
  readonly #bar = el("div", "forge-bar");
  readonly #buttons = el("div", "forge-buttons");
  readonly #options = el("div", "tool-options");
  readonly #message = el("div", "forge-message");
  readonly #hint = el("bdi", "forge-hint");

  constructor(screen: HTMLElement, on: { play(): void; choose(tool: Tool): void }) {
    this.picker = new ToolPicker(on.choose);
    this.snap.checked = true;
    this.snap.role = "switch";
    this.#message.role = "status";
    const play = button("primary", on.play, icon(PLAY), "Play", keycaps("build"));
    play.ariaLabel = "Play";
    this.#bar.append(play, this.#buttons);
    const notes = el("div", "forge-notes", this.#hint, this.#message, this.#options);
    const tools = el(
      "div",
      "forge-tools",
      this.picker.dock,
      el("label", "snap card", this.snap, "Snap"),
    );
    const { surface, labels, panel, picker } = this;
    fill(screen, surface, labels, this.#bar, notes, tools, panel.element, picker.backdrop);
    screen.addEventListener("contextmenu", (event) => {
      if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
    });
    // A clicked button would keep the keys, and Space would press it again.
    screen.addEventListener("click", ({ detail }) => {
      const focused = document.activeElement;
      const isPressable = focused?.matches("button, [role=switch]") && !focused.closest("aside");
      if (detail > 0 && isPressable) (focused as HTMLElement).blur();
    });
  }

  addButton(label: string, onClick: () => void): HTMLButtonElement {
    return this.#buttons.appendChild(button("", onClick, label));
  }

  showTool(tool: Tool): void {
    this.picker.mark(tool);
    fill(this.#options, tool.options);
    this.hush();
  }

  hint(text: string): void {
    setText(this.#hint, text);
  }

  say(text: string, tone?: Tone): void {
    fill(this.#message, el("p", `card ${tone ?? ""}`, quoted(text)));
  }

  hush(): void {
    fill(this.#message);
  }
}
