import { counted } from "../../../../kernel/formats/figures.ts";
import { NO_ROTATION, type Pose } from "../../../../kernel/space/pose.ts";
import type { Clip, Copied } from "../../../forge/protocol.ts";
import { button, el, fill, quoted } from "../../ui/dom.ts";
import type { AddOn, Drag, Editor, Pointer, Tool } from "../editor.ts";
import { runShortcut } from "../input/shortcuts.ts";
import { thingTitle } from "../titles.ts";
import { ClipShelf } from "./clip-shelf.ts";
import { type Load, Placing } from "./placing.ts";
import { boxSelect, toggleSelected } from "./selecting.ts";

const ORIGIN: Pose = { position: [0, 0, 0], rotation: NO_ROTATION };

function ghostsOf({ entries }: Clip): Load["ghosts"] {
  return entries.flatMap((entry) => {
    if (entry.op !== "place" || !("world" in entry.at)) return [];
    const pose = { position: entry.at.world, rotation: entry.at.rot ?? NO_ROTATION };
    return { classId: entry.class, variant: entry.variant, kv: entry.kv, pose };
  });
}

function droppedLines({ things }: Editor, { dropped }: Copied): string[] {
  return dropped.map(({ iid, text }) => {
    const thing = things.get(iid);
    return thing ? `${thingTitle(thing)}: ${text}` : text;
  });
}

function droppedList(lines: string[]): HTMLElement | false {
  const items = lines.map((line) => el("li", "", quoted(line)));
  const heading = el("b", "", "A copy will be without these:");
  return items.length > 0 && el("div", "notice dropped", heading, el("ul", "", ...items));
}

class DuplicateTool implements Tool {
  readonly id = "duplicate";
  readonly label = "Duplicate";
  readonly icon = "M9 9h11v11H9zM5 15H4V4h11v1";
  readonly options: HTMLElement;
  readonly #editor: Editor;
  readonly #placing: Placing;
  readonly #shelf: ClipShelf;
  readonly #summary = el("div", "clip-summary");
  readonly #panel: HTMLElement;
  readonly #browse = button("", () => this.#showPanel(), "Copies");
  /** Counts requests to copy, so that an answer that has been overtaken is ignored. */
  #asked = 0;
  #clipboard: Clip | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#placing = new Placing(editor, this.id);
    this.#shelf = new ClipShelf(editor, (clip) => this.#carry(clip));
    const { form, list } = this.#shelf;
    this.#panel = el("div", "stack", this.#summary, form, el("h3", "", "Saved copies"), list);
    this.options = el("div", "option-group", this.#browse, this.#placing.element);
  }

  get ignoresThings(): boolean {
    return this.#placing.isCarrying;
  }

  hint(verb: string): string {
    if (this.#placing.isCarrying) return `${verb} where the copy should go.`;
    return `${verb} each thing to copy, or drag a box round them.`;
  }

  onEnter(): void {
    this.#showPanel();
  }

  onLeave(): void {
    this.#placing.drop();
    this.#editor.hidePanel(this.#panel);
  }

  onHover(pointer: Pointer | undefined): void {
    this.#placing.pointAt(pointer);
  }

  onTap(pointer: Pointer): void {
    if (this.#placing.isCarrying) this.#placing.tap(pointer);
    else if (pointer.thing) toggleSelected(this.#editor, pointer.thing);
  }

  onDrag(start: Pointer): Drag | undefined {
    return this.#placing.isCarrying ? this.#placing.drag(start) : boxSelect(this.#editor, start);
  }

  onKey(event: KeyboardEvent): boolean {
    return this.#placing.onKey(event);
  }

  onCancel(): boolean {
    const wasCarrying = this.#placing.isCarrying;
    if (wasCarrying) this.#showPanel();
    return wasCarrying;
  }

  /** Says what a copy of the selection would hold and drop. */
  async describe(): Promise<void> {
    if (this.#editor.tool !== this) return;
    const asked = ++this.#asked;
    const iids = [...this.#editor.selection];
    this.#shelf.offer(undefined);
    const reply = iids.length > 0 ? await this.#editor.ask({ kind: "copy", iids }) : undefined;
    if (asked !== this.#asked) return;
    this.#shelf.form.hidden = !reply?.ok;
    if (!reply) return fill(this.#summary, el("p", "muted", "Nothing is selected."));
    const heading = el("b", "", `${counted(iids.length, "thing")} selected`);
    const clear = button("quiet", () => this.#editor.select([]), "Select none");
    if (!reply.ok)
      return fill(this.#summary, heading, el("p", "notice error", quoted(reply.reason)), clear);
    const paste = button("primary", () => this.#carry(reply.clip), "Paste a copy");
    const dropped = droppedList(droppedLines(this.#editor, reply));
    fill(this.#summary, heading, dropped, el("div", "clip-form", paste, clear));
    this.#shelf.offer(reply.clip);
  }

  async copy(): Promise<void> {
    const iids = [...this.#editor.selection];
    if (iids.length === 0) return this.#editor.say("Select something to copy first.", "warning");
    const reply = await this.#editor.ask({ kind: "copy", iids });
    if (!reply.ok) return this.#editor.say(reply.reason, "error");
    this.#clipboard = reply.clip;
    const dropped = droppedLines(this.#editor, reply).join(" ");
    const copied = `Copied ${counted(iids.length, "thing")}.`;
    if (dropped) this.#editor.say(`${copied} Dropped from the ${dropped}`, "warning");
    else this.#editor.say(copied, "good");
  }

  paste(): void {
    if (!this.#clipboard) this.#editor.say("Nothing has been copied yet.", "warning");
    else void this.#carry(this.#clipboard);
  }

  #showPanel(): void {
    this.#placing.drop();
    this.#editor.showPanel({ title: "Duplicate", content: this.#panel });
    void this.describe();
    void this.#shelf.show();
  }

  async #carry(clip: Clip): Promise<void> {
    const editor = this.#editor;
    if (editor.tool !== this) editor.setTool(this.id);
    editor.select([]);
    editor.hidePanel(this.#panel);
    let isRefused = false;
    const putDown = async (at: Pose): Promise<void> => {
      isRefused = !(await editor.edit({ kind: "paste", clip, at }));
    };
    this.#placing.carry({ ghosts: ghostsOf(clip), isRefused: () => isRefused, putDown }, 0);
    const trial = await editor.ask({ kind: "paste", clip, at: ORIGIN, isTrial: true });
    isRefused = !trial.ok;
    if (!trial.ok) editor.say(trial.reason, "error");
    this.#placing.pointAt(undefined);
  }
}

export function duplicating(editor: Editor): AddOn {
  const tool = new DuplicateTool(editor);
  const shortcuts = { "Ctrl+c": () => tool.copy(), "Ctrl+v": () => tool.paste() };
  return {
    tools: [tool],
    onSelection: () => tool.describe(),
    onFeed({ things, joins, gone }) {
      const isTouched = things.some(({ iid }) => editor.selection.has(iid));
      if (editor.isOpen && (isTouched || joins.length + gone.length > 0)) void tool.describe();
    },
    // Words that are selected in a panel are copied as usual.
    onKey: (event) => getSelection()?.type !== "Range" && runShortcut(event, shortcuts),
  };
}
